import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { keepDrawn } from "../draw/layer.js";
import type { Scene } from "../draw/layer.js";
import { ZOOM_STEP } from "../keys.js";
import { nameOf } from "../map/point.js";
import type { Surface } from "../map/surface.js";
import { listenToPointer } from "../pointer.js";
import { IconButton } from "./controls.js";

function Readout({ surface }: { surface: Surface }): JSX.Element | null {
  const [cell, board] = [surface.cursor.value, surface.board.value];
  const terrain = cell && board?.has(cell) ? board.terrainAt(cell) : undefined;
  if (!cell || !terrain) return null;
  return (
    <output class="readout" aria-label="Cell">
      <b>{nameOf(cell)}</b> {terrain.name}
      {!terrain.blocksMovement && (terrain.cost ?? 1) !== 1 && `, cost ${terrain.cost ?? 1}`}
      {board?.linksAt(cell).map(({ name }) => `, ${name}`)}
    </output>
  );
}

interface MapViewProps<T extends Surface> {
  surface: T;
  sceneOf: (surface: T) => Scene;
  label: string;
  kind: string;
  children?: ComponentChildren;
}

/** A map, with what floats over it. */
export function MapView<T extends Surface>({
  surface,
  sceneOf,
  label,
  kind,
  children,
}: MapViewProps<T>): JSX.Element {
  const { camera } = surface;
  const map = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const element = map.current;
    if (!element) return undefined;
    const measure = (): void => {
      camera.stage.value = { width: element.clientWidth || 1, height: element.clientHeight || 1 };
    };
    const sizes = new ResizeObserver(measure);
    sizes.observe(element);
    measure();
    listenToPointer(element, surface);
    keepDrawn(element, surface, sceneOf(surface));
    return () => sizes.disconnect();
  }, [surface]);

  return (
    <div class="stage">
      <div ref={map} class={`map ${kind}`} role="application" aria-label={label} tabIndex={0} />
      <Readout surface={surface} />
      {children}
      <div class="zoom">
        <IconButton
          icon="minus"
          label="Zoom out"
          shortcut="-"
          onClick={() => camera.zoom(1 / ZOOM_STEP)}
        />
        <IconButton
          icon="plus"
          label="Zoom in"
          shortcut="+"
          onClick={() => camera.zoom(ZOOM_STEP)}
        />
        <IconButton
          icon="fit"
          label="Show the whole map"
          shortcut="F"
          onClick={() => camera.fit()}
        />
      </div>
    </div>
  );
}
