import { effect } from "@preact/signals";

import type { Session } from "../world/session.js";
import { Pen } from "./pen.js";

/** It returns true if it is in motion, and so wants the next frame too. */
export type Drawing = (pen: Pen) => unknown;

/** Keeps a canvas drawn: in the frame after any signal that the drawing read has changed, and only then. */
export function keepDrawn(
  canvas: HTMLCanvasElement,
  session: Session,
  drawing: Drawing,
): () => void {
  let request = requestAnimationFrame(redraw);
  let forget: (() => void) | undefined;

  function draw(): unknown {
    const { view } = session.camera;
    const board = session.board.value;
    const context = canvas.getContext("2d");
    const width = Math.round(view.width * devicePixelRatio);
    const height = Math.round(view.height * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    context?.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context?.clearRect(0, 0, view.width + 1, view.height + 1);
    return context && board && drawing(new Pen(context, view, board));
  }

  function redraw(): void {
    forget?.();
    let runs = 0;
    forget = effect(() => {
      if (runs++ > 0 || draw() === true) {
        cancelAnimationFrame(request);
        request = requestAnimationFrame(redraw);
      }
    });
  }

  return () => {
    cancelAnimationFrame(request);
    forget?.();
  };
}
