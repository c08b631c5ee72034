import { between, boxAround, length, minus, same } from "./map/point.js";
import type { Point } from "./map/point.js";
import type { Surface } from "./map/surface.js";
import type { Drag } from "./tools/tool.js";

/** In pixels. A press that strays no further is a click. */
export const CLICK_SLACK = 4;
const WHEEL_PIXELS_PER_DOUBLING = 350;
const PIXELS_PER_WHEEL_LINE = 30;

/** The factor by which a turn of the wheel zooms. */
export function zoomOfWheel(event: WheelEvent): number {
  const pixels =
    event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_WHEEL_LINE);
  // A pinch on a touchpad comes as a slight turn of the wheel with Control held.
  return 2 ** ((-pixels * (event.ctrlKey ? 4 : 1)) / WHEEL_PIXELS_PER_DOUBLING);
}

/** Clicks and drags go to the tool. What it leaves, and any other button, pans; the wheel or a pinch zooms. */
export function listenToPointer(stage: HTMLElement, surface: Surface): void {
  const { camera } = surface;
  const pressed = new Map<number, Point>();
  let click: Point | undefined;
  let drag: Drag | undefined;
  /** Where on the plane the box began that is being dragged. */
  let corner: Point | undefined;

  function pixelOf({ clientX, clientY }: MouseEvent): Point {
    return minus({ x: clientX, y: clientY }, stage.getBoundingClientRect());
  }

  /** Moves the cursor there, and says whether that is another cell. */
  function point(pixel: Point): boolean {
    const cell = surface.board.value?.cellAt(camera.view.toPlane(pixel));
    const isNew = !cell || !surface.cursor.value || !same(cell, surface.cursor.value);
    if (isNew) surface.cursor.value = cell;
    return isNew;
  }

  function sweep(event: PointerEvent, from: Point, isDone: boolean): void {
    const box = boxAround([from, camera.view.toPlane(pixelOf(event))]);
    surface.tool.sweep?.(box, isDone, event.shiftKey);
  }

  function down(event: PointerEvent): void {
    const pixel = pixelOf(event);
    stage.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pixel);
    point(pixel);
    // A second finger begins a pinch, so the box is given up.
    if (corner && !click) surface.tool.sweep?.({ ...corner, width: 0, height: 0 }, true, true);
    const isTools = event.button === 0 && pressed.size === 1;
    drag = isTools && surface.cursor.value ? surface.tool.grab?.(surface.cursor.value) : undefined;
    click = isTools && !drag ? pixel : undefined;
    corner = isTools && surface.tool.sweep ? camera.view.toPlane(pixel) : undefined;
  }

  function move(event: PointerEvent): void {
    const pixel = pixelOf(event);
    const last = pressed.get(event.pointerId);
    if (!last || drag) {
      if (point(pixel) && surface.cursor.value) drag?.(surface.cursor.value);
      return;
    }
    if (click && length(minus(pixel, click)) <= CLICK_SLACK) return;
    click = undefined;
    if (corner) {
      sweep(event, corner, false);
      return;
    }
    const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
    if (other) camera.zoom(length(minus(pixel, other)) / (length(minus(last, other)) || 1), other);
    camera.pan(minus(last, other ? between(last, pixel, 0.5) : pixel));
    pressed.set(event.pointerId, pixel);
  }

  function up(event: PointerEvent): void {
    if (click && surface.cursor.value && event.type === "pointerup") {
      surface.tool.click?.(surface.cursor.value, camera.view.toPlane(click));
    }
    if (corner && !click) sweep(event, corner, true);
    pressed.delete(event.pointerId);
    click = drag = corner = undefined;
  }

  function wheel(event: WheelEvent): void {
    event.preventDefault();
    camera.zoom(zoomOfWheel(event), pixelOf(event));
  }

  const options = { signal: surface.closed, passive: false };
  stage.addEventListener("pointerdown", down, options);
  stage.addEventListener("pointermove", move, options);
  stage.addEventListener("pointerup", up, options);
  stage.addEventListener("pointercancel", up, options);
  stage.addEventListener("pointerleave", () => (surface.cursor.value = undefined), options);
  stage.addEventListener("wheel", wheel, options);
  stage.addEventListener("contextmenu", (event) => event.preventDefault(), options);
}
