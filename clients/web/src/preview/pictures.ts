import type { Point, Rect } from "../map/point.js";
import { resolve } from "./files.js";
import type { Finder } from "./files.js";
import { findTile, tileOf } from "./tiled.js";
import type { TiledMap } from "./tiled.js";

/** The part of an image that is one tile. */
export interface Picture extends Rect {
  image: ImageBitmap;
  /** How far from its cell it is drawn, in pixels. */
  offset: Point;
}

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

/** The images of a map, of which it decodes only those that are asked for. */
export class Pictures {
  readonly tiles = new Map<number, Picture | undefined>();
  readonly #images = new Map<string, ImageBitmap | undefined>();

  /** The finder notes the images that are missing, or that the browser cannot decode. */
  constructor(
    private readonly map: TiledMap,
    private readonly finder: Finder,
  ) {}

  async image(
    from: string,
    reference: string,
    transparent?: string,
  ): Promise<ImageBitmap | undefined> {
    const path = resolve(from, reference);
    if (!this.#images.has(path)) {
      const given = this.finder.find(path);
      const image = given && (await createImageBitmap(given.file).catch(() => undefined));
      if (!image) this.finder.missing.add(path);
      this.#images.set(path, image && transparent ? without(transparent, image) : image);
    }
    return this.#images.get(path);
  }

  async addTile(gid: number): Promise<void> {
    if (!this.tiles.has(tileOf(gid))) this.tiles.set(tileOf(gid), await this.#cut(gid));
  }

  async #cut(gid: number): Promise<Picture | undefined> {
    const tile = findTile(this.map, gid);
    if (!tile) return undefined;
    const { path, part } = tile.tileset;
    const holder = tile.part?.image ? tile.part : part;
    const image = holder.image && (await this.image(path, holder.image, holder.transparentcolor));
    if (!image) return undefined;
    const offset = { x: part.tileoffset?.x ?? 0, y: part.tileoffset?.y ?? 0 };
    if (holder !== part) {
      const { x = 0, y = 0, width = image.width, height = image.height } = holder;
      return { image, offset, x, y, width, height };
    }
    const { tilewidth: width = 1, tileheight: height = 1, margin = 0, spacing = 0 } = part;
    const columns = Math.max(1, Math.floor((image.width - margin + spacing) / (width + spacing)));
    const x = margin + (tile.id % columns) * (width + spacing);
    const y = margin + Math.floor(tile.id / columns) * (height + spacing);
    return { image, offset, x, y, width, height };
  }
}
