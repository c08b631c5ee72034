import type { Point } from "../map/point.js";

/** For each width of a disc, how many pixels each of its rows leaves out at either end. */
const insetsByWidth = new Map<number, number[]>();

function insetsOf(width: number): number[] {
  let insets = insetsByWidth.get(width);
  if (!insets) {
    const radius = width / 2;
    insets = Array.from({ length: width }, (_, row) =>
      Math.round(radius - Math.sqrt(radius ** 2 - (row + 0.5 - radius) ** 2)),
    );
    insetsByWidth.set(width, insets);
  }
  return insets;
}

/** From `#rrggbb` to the four bytes of a pixel. */
export function packed(color: string): number {
  const bytes = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
  return new Uint32Array(Uint8Array.of(...bytes, 255).buffer)[0] ?? 0;
}

/** Discs written straight into pixels, which for a crowd is cheaper than a canvas call each. */
export class Dots {
  #image = new ImageData(1, 1);
  #pixels = new Uint32Array(this.#image.data.buffer);
  #ratio = 1;

  clear({ width, height }: HTMLCanvasElement): void {
    this.#ratio = devicePixelRatio;
    if (width === this.#image.width && height === this.#image.height) {
      this.#pixels.fill(0);
    } else {
      this.#image = new ImageData(width, height);
      this.#pixels = new Uint32Array(this.#image.data.buffer);
    }
  }

  add(center: Point, radius: number, color: number): void {
    const pixels = this.#pixels;
    const { width, height } = this.#image;
    const side = Math.round(2 * radius * this.#ratio);
    const left = Math.round(center.x * this.#ratio - side / 2);
    const top = Math.round(center.y * this.#ratio - side / 2);
    const insets = insetsOf(side);
    for (let y = Math.max(0, top); y < Math.min(height, top + side); y++) {
      const inset = insets[y - top] ?? 0;
      const end = y * width + Math.min(width, left + side - inset);
      for (let at = y * width + Math.max(0, left + inset); at < end; at++) pixels[at] = color;
    }
  }

  /** In place of all that the canvas held. */
  show(context: CanvasRenderingContext2D): void {
    context.putImageData(this.#image, 0, 0);
  }
}
