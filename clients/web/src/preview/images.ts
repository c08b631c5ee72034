import { Finder, resolve } from "./files.js";
import type { Given } from "./files.js";

/** Some tilesets have a colour, such as magenta, in place of transparency. */
function without(color: string, image: ImageBitmap): ImageBitmap {
  const canvas = new OffscreenCanvas(image.width, image.height);
  const context = canvas.getContext("2d");
  if (!context) return image;
  context.drawImage(image, 0, 0);
  const pixels = context.getImageData(0, 0, image.width, image.height);
  const [view, key] = [new DataView(pixels.data.buffer), parseInt(color.slice(-6), 16)];
  for (let at = 0; at < view.byteLength; at += 4)
    if (view.getUint32(at) >>> 8 === key) view.setUint32(at, 0);
  context.putImageData(pixels, 0, 0);
  return canvas.transferToImageBitmap();
}

/** The images among some files. It decodes only those that are asked for. */
export class Images {
  readonly #finder: Finder;
  readonly #decoded = new Map<string, ImageBitmap | undefined>();

  constructor(files: readonly Given[]) {
    this.#finder = new Finder(files);
  }

  /** The paths of those that are not there, or that the browser cannot decode. */
  get missing(): string[] {
    return [...this.#decoded].flatMap(([path, image]) => (image ? [] : path));
  }

  /** The one that the file `from` refers to. */
  async get(
    from: string,
    reference: string,
    transparent?: string,
  ): Promise<ImageBitmap | undefined> {
    const path = resolve(from, reference);
    if (!this.#decoded.has(path)) {
      const given = this.#finder.find(path);
      const image = given && (await createImageBitmap(given.file).catch(() => undefined));
      this.#decoded.set(path, image && transparent ? without(transparent, image) : image);
    }
    return this.#decoded.get(path);
  }
}
