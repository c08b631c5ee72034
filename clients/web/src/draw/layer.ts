import { effect } from "@preact/signals";

import type { Surface } from "../map/surface.js";
import { Pen } from "./pen.js";

/** `now` is in milliseconds. It returns true if it is in motion, and so wants the next frame too. */
export type Drawing = (pen: Pen, now: number) => unknown;

export interface Scene {
  /** Moves the camera, before each frame that is drawn. */
  aim?: (now: number) => void;
  /** From the bottom up. */
  layers: Drawing[];
}

/** A canvas that is stale once any signal that its drawing read has changed. */
class Layer {
  readonly canvas = document.createElement("canvas");
  #isStale = true;
  #forget: (() => void) | undefined;

  constructor(
    private readonly surface: Surface,
    private readonly drawing: Drawing,
    private readonly onStale: () => void,
  ) {}

  refresh(now: number): void {
    if (!this.#isStale) return;
    this.#isStale = false;
    this.close();
    let runs = 0;
    this.#forget = effect(() => {
      if (runs++ === 0 && this.#draw(now) !== true) return;
      this.#isStale = true;
      this.onStale();
    });
  }

  close(): void {
    this.#forget?.();
  }

  #draw(now: number): unknown {
    const { canvas, surface } = this;
    const { view } = surface.camera;
    const board = surface.board.value;
    const width = Math.round(view.width * devicePixelRatio);
    const height = Math.round(view.height * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const context = canvas.getContext("2d");
    context?.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context?.clearRect(0, 0, view.width + 1, view.height + 1);
    return context && board && this.drawing(new Pen(context, view, board), now);
  }
}

/** Fills an element with a scene's layers, and draws those that are stale until the surface closes. */
export function keepDrawn(element: HTMLElement, surface: Surface, scene: Scene): void {
  let request: number | undefined;
  const wake = (): void => {
    request ??= requestAnimationFrame(() => {
      const now = performance.now();
      scene.aim?.(now);
      request = undefined;
      for (const layer of layers) layer.refresh(now);
    });
  };
  const layers = scene.layers.map((drawing) => new Layer(surface, drawing, wake));
  element.append(...layers.map(({ canvas }) => canvas));
  wake();
  surface.closed.addEventListener("abort", () => {
    cancelAnimationFrame(request ?? 0);
    for (const layer of layers) layer.close();
  });
}
