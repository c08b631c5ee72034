import { signal } from "@preact/signals";

import { clamp, middleOf, minus, plus, times } from "./point.js";
import type { Point, Rect } from "./point.js";

const MAX_SCALE = 160;
const MAX_FITTED_SCALE = 64;
const MARGIN = 28;

/** A look at the plane: the point in the middle, and the pixels to a unit. */
export interface Shot {
  readonly center: Point;
  readonly scale: number;
}

/** A shot on a stage of some size. Pixels are those of CSS, from the stage's top left. */
export class View {
  readonly center: Point;
  readonly scale: number;

  constructor(
    shot: Shot,
    readonly width: number,
    readonly height: number,
  ) {
    this.center = shot.center;
    this.scale = shot.scale;
  }

  toPixel({ x, y }: Point): Point {
    return {
      x: (x - this.center.x) * this.scale + this.width / 2,
      y: (y - this.center.y) * this.scale + this.height / 2,
    };
  }

  toPlane({ x, y }: Point): Point {
    return {
      x: (x - this.width / 2) / this.scale + this.center.x,
      y: (y - this.height / 2) / this.scale + this.center.y,
    };
  }

  /** The part of the plane that shows. */
  get visible(): Rect {
    const corner = this.toPlane({ x: 0, y: 0 });
    return { ...corner, width: this.width / this.scale, height: this.height / this.scale };
  }
}

/** Keeps the whole map in view until the user pans or zooms. */
export class Camera {
  /** The shot that the user chose, if any. */
  readonly chosen = signal<Shot | undefined>(undefined);
  readonly stage = signal({ width: 1, height: 1 });
  /** The part of the plane that the map covers. */
  readonly extent = signal<Rect>({ x: 0, y: 0, width: 1, height: 1 });

  get view(): View {
    const { width, height } = this.stage.value;
    return new View(this.chosen.value ?? this.#fitted, width, height);
  }

  get #fitted(): Shot {
    const extent = this.extent.value;
    const room = (pixels: number): number => Math.max(pixels - 2 * MARGIN, MARGIN);
    const { width, height } = this.stage.value;
    const scale = Math.min(room(width) / extent.width, room(height) / extent.height);
    return { center: middleOf(extent), scale: Math.min(scale, MAX_FITTED_SCALE) };
  }

  fit(): void {
    this.chosen.value = undefined;
  }

  /** Never so far that the map is lost from view. */
  lookAt(center: Point, scale = this.view.scale): void {
    const { x, y, width, height } = this.extent.value;
    this.chosen.value = {
      center: { x: clamp(center.x, x, x + width), y: clamp(center.y, y, y + height) },
      scale: this.#allowed(scale),
    };
  }

  pan(pixels: Point): void {
    const { center, scale } = this.view;
    this.lookAt(plus(center, times(pixels, 1 / scale)));
  }

  /** What is under `pixel` stays there. */
  zoom(factor: number, pixel?: Point): void {
    const view = this.view;
    const scale = this.#allowed(view.scale * factor);
    const pivot = pixel ? view.toPlane(pixel) : view.center;
    this.lookAt(plus(pivot, times(minus(view.center, pivot), view.scale / scale)), scale);
  }

  /** Pans just enough to keep a point well inside the stage, unless the whole map shows. */
  keepInView(point: Point): void {
    if (!this.chosen.value) return;
    const { center, visible } = this.view;
    const near = (from: number, to: number, span: number): number =>
      clamp(from, to - span * 0.35, to + span * 0.35);
    const x = near(center.x, point.x, visible.width);
    const y = near(center.y, point.y, visible.height);
    if (x !== center.x || y !== center.y) this.lookAt({ x, y });
  }

  #allowed(scale: number): number {
    return clamp(scale, this.#fitted.scale / 2, MAX_SCALE);
  }
}
