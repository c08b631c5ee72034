import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { Desk } from "../desk.js";
import { keepDrawn } from "../draw/layer.js";
import { sceneOf } from "../draw/scene.js";
import { ZOOM_STEP } from "../keys.js";
import { nameOf } from "../map/point.js";
import { listenToPointer } from "../pointer.js";
import { IconButton } from "./controls.js";

function Readout({ desk }: { desk: Desk }): JSX.Element | null {
  const cell = desk.cursor.value;
  const terrain = cell && desk.session.board.value?.grid.terrainAt(cell);
  if (!cell || !terrain) return null;
  return (
    <output class="readout" aria-label="Cell">
      <b>{nameOf(cell)}</b> {terrain.name}
      {!terrain.blocksMovement && (terrain.cost ?? 1) !== 1 && `, cost ${terrain.cost ?? 1}`}
    </output>
  );
}

/** The map, with what floats over it. */
export function Stage({ desk }: { desk: Desk }): JSX.Element {
  const { camera, session } = desk;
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
    listenToPointer(element, desk);
    keepDrawn(element, session, sceneOf(desk));
    return () => sizes.disconnect();
  }, [desk]);

  return (
    <div class="stage">
      <div
        ref={map}
        class={`map ${desk.toolName.value}`}
        role="application"
        aria-label="Map"
        tabIndex={0}
      />
      <Readout desk={desk} />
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
