import { Stagger, Topology } from "@prowl/client/v1";

import { Layout } from "../map/layout.js";
import { boxAround, cellsOf, cornersOf, grown, plus } from "../map/point.js";
import type { Point, Rect } from "../map/point.js";
import type { Part } from "./document.js";
import type { Picture, Pictures } from "./pictures.js";
import { findTile, tileOf } from "./tiled.js";
import type { Layer, TiledMap } from "./tiled.js";

export const MOST_PIXELS_ACROSS = 3072;
/** Room round the map for tiles that are taller than their cells, in cells. */
const OVERHANG = 3;
const [FLIPS_X, FLIPS_Y, FLIPS_DIAGONALLY, TURNS_TWICE] = [1 << 31, 1 << 30, 1 << 29, 1 << 28];

const TOPOLOGIES: Partial<Record<string, Topology>> = {
  isometric: Topology.ISOMETRIC,
  staggered: Topology.STAGGERED,
  hexagonal: Topology.HEX,
};

/** A map as its editor draws it. */
export interface Art {
  canvas: OffscreenCanvas;
  /** The part of the plane that it covers, if that is not just the map's cells. */
  extent?: Rect;
}

/** Where Tiled's pixels lie on the plane. */
class Pixels {
  readonly layout: Layout;
  readonly tile: Point;
  /** Pixels to a unit of the plane. */
  readonly unit: Point;
  /** The pixel at the plane's origin. */
  readonly origin: Point;
  readonly isIsometric: boolean;

  constructor({ orientation = "", staggeraxis, staggerindex, ...map }: Part) {
    const { tilewidth: x = 1, tileheight: y = 1, hexsidelength: side = 0, height = 0 } = map;
    const [odd, even] =
      staggeraxis === "x"
        ? [Stagger.ODD_COLUMNS, Stagger.EVEN_COLUMNS]
        : [Stagger.ODD_ROWS, Stagger.EVEN_ROWS];
    const topology = TOPOLOGIES[orientation] ?? Topology.SQUARE;
    const layout = (this.layout = new Layout(topology, staggerindex === "even" ? even : odd));
    this.isIsometric = topology === Topology.ISOMETRIC;
    this.tile = { x, y };
    this.origin = { x: ((this.isIsometric ? height : 1) * x) / 2, y: y / 2 };
    if (!layout.isHex) this.unit = { x: x * layout.squash, y };
    else if (layout.shifts === "rows") this.unit = { x, y: (y + side) / 2 / layout.row.y };
    else this.unit = { x: (x + side) / 2 / layout.column.x, y };
  }

  at(spot: Point): Point {
    return plus(this.origin, { x: spot.x * this.unit.x, y: spot.y * this.unit.y });
  }

  /** On an isometric map, an object's coordinates run along the map's axes. */
  ofObject({ x = 0, y = 0 }: Part): Point {
    if (!this.isIsometric) return { x, y };
    return this.at(this.layout.project({ x: x / this.tile.y - 0.5, y: y / this.tile.y - 0.5 }));
  }
}

class Painter {
  constructor(
    private readonly context: OffscreenCanvasRenderingContext2D,
    private readonly map: TiledMap,
    private readonly pixels: Pixels,
    private readonly pictures: Pictures,
  ) {}

  paint({ opacity, offset, chunks, objects }: Layer, backdrop: ImageBitmap | undefined): void {
    const { context, pixels } = this;
    context.save();
    context.globalAlpha = opacity;
    context.translate(offset.x, offset.y);
    if (backdrop) context.drawImage(backdrop, 0, 0);
    for (const chunk of chunks) {
      let index = 0;
      for (const cell of cellsOf(chunk)) {
        const gid = chunk.gids[index++] ?? 0;
        const picture = this.pictures.tiles.get(tileOf(gid));
        if (!picture) continue;
        const { width, height, offset: shift } = picture;
        const center = plus(pixels.at(pixels.layout.center(cell)), shift);
        const box = {
          x: center.x - pixels.tile.x / 2,
          y: center.y + pixels.tile.y / 2 - height,
          width,
          height,
        };
        this.#stamp(picture, gid, box);
      }
    }
    for (const object of [...objects].sort((a, b) => pixels.ofObject(a).y - pixels.ofObject(b).y))
      this.#paintObject(object);
    context.restore();
  }

  #paintObject(object: Part): void {
    const { context, pixels } = this;
    const { gid = 0, visible = true, rotation = 0 } = object;
    const picture = this.pictures.tiles.get(tileOf(gid));
    if (!picture || !visible) return;
    const { width = picture.width, height = picture.height } = object;
    const stated = findTile(this.map, gid)?.tileset.part.objectalignment ?? "unspecified";
    const usual = pixels.isIsometric ? "bottom" : "bottomleft";
    const alignment = stated === "unspecified" ? usual : stated;
    const share = (first: string, last: string): number =>
      alignment.includes(first) ? 0 : alignment.includes(last) ? 1 : 0.5;
    const anchor = pixels.ofObject(object);
    context.save();
    context.translate(anchor.x, anchor.y);
    context.rotate((rotation * Math.PI) / 180);
    const corner = { x: -width * share("left", "right"), y: -height * share("top", "bottom") };
    this.#stamp(picture, gid, { ...plus(corner, picture.offset), width, height });
    context.restore();
  }

  #stamp({ image, ...from }: Picture, gid: number, { x, y, width, height }: Rect): void {
    const { context } = this;
    const draw = (left: number, top: number): void =>
      context.drawImage(image, from.x, from.y, from.width, from.height, left, top, width, height);
    if (gid === tileOf(gid)) {
      draw(x, y);
      return;
    }
    context.save();
    context.translate(x + width / 2, y + height / 2);
    const { isHex } = this.pixels.layout;
    // On hexagons, two of the bits turn a tile by one and by two sixths of a circle.
    if (isHex)
      context.rotate(
        ((gid & FLIPS_DIAGONALLY ? 1 : 0) + (gid & TURNS_TWICE ? 2 : 0)) * (Math.PI / 3),
      );
    context.scale(gid & FLIPS_X ? -1 : 1, gid & FLIPS_Y ? -1 : 1);
    if (!isHex && gid & FLIPS_DIAGONALLY) context.transform(0, 1, 1, 0, 0, 0);
    draw(-width / 2, -height / 2);
    context.restore();
  }
}

/** Draws a map's visible layers. Undefined if none of their images came with it. */
export async function artOf(map: TiledMap, pictures: Pictures): Promise<Art | undefined> {
  const layers = map.layers.filter(({ opacity }) => opacity > 0);
  const backdrops = [];
  for (const { part, objects } of layers) {
    for (const { gid } of objects) if (gid) await pictures.addTile(gid);
    backdrops.push(
      part.image
        ? await pictures.images.get(map.path, part.image, part.transparentcolor)
        : undefined,
    );
  }
  if (map.isTooLarge || ![...backdrops, ...pictures.tiles.values()].some(Boolean)) return undefined;

  const pixels = new Pixels(map.part);
  const { width = 1, height = 1 } = map.part;
  const chunks = map.layers.flatMap((layer) => layer.chunks);
  const corners = (chunks.length > 0 ? chunks : [{ x: 0, y: 0, width, height }]).map((chunk) =>
    cornersOf(chunk),
  );
  const cells = corners.reduce(
    (box, each) => boxAround([...cornersOf(box), ...each]),
    boxAround(corners[0] ?? []),
  );
  const extent = grown(boxAround(pixels.layout.outline(cells)), OVERHANG);
  const size = { x: extent.width * pixels.unit.x, y: extent.height * pixels.unit.y };
  const scale = Math.min(1, MOST_PIXELS_ACROSS / Math.max(size.x, size.y));
  const canvas = new OffscreenCanvas(Math.ceil(size.x * scale), Math.ceil(size.y * scale));
  const context = canvas.getContext("2d");
  if (!context) return undefined;
  const corner = pixels.at(extent);
  context.imageSmoothingEnabled = false;
  context.scale(scale, scale);
  context.translate(-Math.round(corner.x), -Math.round(corner.y));
  const painter = new Painter(context, map, pixels, pictures);
  for (const [index, layer] of layers.entries()) painter.paint(layer, backdrops[index]);
  return { canvas, extent };
}
