import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { ZOOM_STEP } from "../keys.js";
import { clamp, length, middleOf, minus, plus, times } from "../map/point.js";
import type { Point, Rect } from "../map/point.js";
import { CLICK_SLACK, zoomOfWheel } from "../pointer.js";
import { IconButton } from "../ui/controls.js";

/** Until the user zooms, the drawing is fitted only within these, where its text can be read. */
const READABLE = [0.95, 1.15] as const;
const LARGEST = 3;
const MARGIN = 16;
const PAN_PIXELS = 60;
const PANS: Partial<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

type Size = Pick<Rect, "width" | "height">;

interface ViewportProps {
  drawing: Size;
  /** The part of the drawing to keep in view, until the user pans. */
  followed: Rect | undefined;
  /** The content of an SVG. */
  children: ComponentChildren;
}

/** The nearest middle from which a span of the drawing shows, with some of what is round it. */
function nearestShowing(middle: number, start: number, extent: number, seen: number): number {
  const slack = Math.max(0, (seen - extent) / 5);
  return clamp(middle, start + extent / 2 - slack, start + extent / 2 + slack);
}

/** A window on a drawing, which pans, zooms and follows a part of it. */
export function Viewport({ drawing, followed, children }: ViewportProps): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const size = useSignal<Size>({ width: 1, height: 1 });
  const chosenScale = useSignal<number | undefined>(undefined);
  const chosenCenter = useSignal<Point>({ x: 0, y: 0 });
  const follows = useSignal(true);
  const pressed = useRef(new Map<number, Point>()).current;

  useLayoutEffect(() => {
    const measure = (): unknown =>
      (size.value = {
        width: element.current?.clientWidth ?? 1,
        height: element.current?.clientHeight ?? 1,
      });
    const sizes = new ResizeObserver(measure);
    if (element.current) sizes.observe(element.current);
    measure();
    return () => sizes.disconnect();
  }, []);

  const { width, height } = size.value;
  const whole = Math.min(
    width / (drawing.width + 2 * MARGIN),
    height / (drawing.height + 2 * MARGIN),
  );
  const scale = chosenScale.value ?? clamp(whole, ...READABLE);
  const along = (axis: "x" | "y", side: "width" | "height"): number => {
    const seen = size.value[side] / scale;
    if (seen >= drawing[side] + 2 * MARGIN) return drawing[side] / 2;
    const wanted = chosenCenter.value[axis];
    const near =
      follows.value && followed
        ? nearestShowing(wanted, followed[axis], followed[side], seen)
        : wanted;
    return clamp(near, seen / 2 - MARGIN, drawing[side] + MARGIN - seen / 2);
  };
  const center = { x: along("x", "width"), y: along("y", "height") };
  const middle = middleOf({ x: 0, y: 0, width, height });
  // The view moves on from where it is, so that it holds still while the followed part shows.
  useLayoutEffect(() => {
    if (width > 1) chosenCenter.value = center;
  }, [center.x, center.y]);

  const pan = (pixels: Point): void => {
    follows.value = false;
    chosenCenter.value = plus(chosenCenter.peek(), times(pixels, 1 / scale));
  };
  const zoom = (factor: number, pixel = middle): void => {
    const from = chosenScale.peek() ?? scale;
    const to = clamp(from * factor, Math.min(whole, READABLE[0]), LARGEST);
    chosenCenter.value = plus(chosenCenter.peek(), times(minus(pixel, middle), 1 / from - 1 / to));
    chosenScale.value = to;
  };
  const fit = (): unknown => (chosenScale.value = Math.min(whole, READABLE[1]));
  const follow = (): void => {
    follows.value = !follows.value;
    if (follows.value && scale < READABLE[0]) chosenScale.value = undefined;
  };

  const pixelOf = ({ clientX, clientY }: MouseEvent): Point =>
    minus({ x: clientX, y: clientY }, element.current?.getBoundingClientRect() ?? middle);
  const onPointerMove = (event: PointerEvent): void => {
    const [last, pixel] = [pressed.get(event.pointerId), pixelOf(event)];
    if (!last || event.buttons === 0) return;
    // Capturing the pointer takes its click from the node under it, so only a drag does.
    const isDrag = element.current?.hasPointerCapture(event.pointerId);
    if (!isDrag && length(minus(pixel, last)) <= CLICK_SLACK) return;
    element.current?.setPointerCapture(event.pointerId);
    const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
    if (other) zoom(length(minus(pixel, other)) / (length(minus(last, other)) || 1), other);
    else pan(minus(last, pixel));
    pressed.set(event.pointerId, pixel);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const way = PANS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (way) pan(times(way, PAN_PIXELS));
    else if (event.key === "+" || event.key === "=") zoom(ZOOM_STEP);
    else if (event.key === "-") zoom(1 / ZOOM_STEP);
    else if (event.key.toLowerCase() === "f") fit();
    else return;
    event.preventDefault();
  };

  const shift = minus(middle, times(center, scale));
  return (
    <div class="graph" tabIndex={0} role="group" aria-label="Graph" onKeyDown={onKeyDown}>
      <div
        ref={element}
        class={`window ${follows.value ? "follows" : ""}`}
        onPointerDown={(event) => {
          if (event.isPrimary) pressed.clear();
          pressed.set(event.pointerId, pixelOf(event));
        }}
        onPointerMove={onPointerMove}
        onPointerUp={({ pointerId }) => pressed.delete(pointerId)}
        onWheel={(event) => {
          event.preventDefault();
          follows.value = false;
          zoom(zoomOfWheel(event), pixelOf(event));
        }}
      >
        {width > 1 && (
          <svg role="list" aria-label="Brain graph">
            <g style={{ transform: `translate(${shift.x}px, ${shift.y}px) scale(${scale})` }}>
              {children}
            </g>
          </svg>
        )}
      </div>
      <div class="zoom">
        <IconButton
          icon="follow"
          label="Follow the running node"
          pressed={follows.value}
          onClick={follow}
        />
        <IconButton
          icon="minus"
          label="Zoom out of the graph"
          onClick={() => zoom(1 / ZOOM_STEP)}
        />
        <IconButton icon="plus" label="Zoom in on the graph" onClick={() => zoom(ZOOM_STEP)} />
        <IconButton icon="fit" label="Show the whole graph" onClick={fit} />
      </div>
    </div>
  );
}
