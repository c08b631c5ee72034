import type { Point, Rect } from "../map/point.js";
import type { Images } from "./images.js";
import { findTile, tileOf } from "./tiled.js";
import type { TiledMap } from "./tiled.js";

/** The part of an image that is one tile. */
export interface Picture extends Rect {
  image: ImageBitmap;
  /** How far from its cell it is drawn, in pixels. */
  offset: Point;
}

/** The tiles of a Tiled map, cut from their images as they are asked for. */
export class Pictures {
  readonly tiles = new Map<number, Picture | undefined>();

  constructor(
    private readonly map: TiledMap,
    readonly images: Images,
  ) {}

  async addTile(gid: number): Promise<void> {
    if (!this.tiles.has(tileOf(gid))) this.tiles.set(tileOf(gid), await this.#cut(gid));
  }

  async #cut(gid: number): Promise<Picture | undefined> {
    const tile = findTile(this.map, gid);
    if (!tile) return undefined;
    const { path, part } = tile.tileset;
    const holder = tile.part?.image ? tile.part : part;
    const image =
      holder.image && (await this.images.get(path, holder.image, holder.transparentcolor));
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
