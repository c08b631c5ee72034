import { between, length, minus, same } from "./map/point.js";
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

  function down(event: PointerEvent): void {
    const pixel = pixelOf(event);
    stage.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pixel);
    point(pixel);
    const isTools = event.button === 0 && pressed.size === 1;
    drag = isTools && surface.cursor.value ? surface.tool.grab?.(surface.cursor.value) : undefined;
    click = isTools && !drag ? pixel : undefined;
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
    const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
    if (other) camera.zoom(length(minus(pixel, other)) / (length(minus(last, other)) || 1), other);
    camera.pan(minus(last, other ? between(last, pixel, 0.5) : pixel));
    pressed.set(event.pointerId, pixel);
  }

  function up(event: PointerEvent): void {
    if (click && surface.cursor.value && event.type === "pointerup") {
      surface.tool.click?.(surface.cursor.value, camera.view.toPlane(click));
    }
    pressed.delete(event.pointerId);
    click = drag = undefined;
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
