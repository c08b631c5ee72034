import { base64Encode } from "@bufbuild/protobuf/wire";
import type { Place } from "@prowl/client";
import { DiagonalRule, PlaceKind, Topology } from "@prowl/client/v1";
import type { Link } from "@prowl/client/v1";

import type { Board } from "./board.js";
import type { Layout } from "./layout.js";
import { minus, nameOf } from "./point.js";
import type { Point, Rect } from "./point.js";

const TILE = 32;
/** In cells. */
const LEVEL_GAP = 4;
const ORIENTATIONS: Partial<Record<Topology, string>> = {
  [Topology.ISOMETRIC]: "isometric",
  [Topology.STAGGERED]: "staggered",
  [Topology.HEX]: "hexagonal",
};
const TYPES: Partial<Record<string, string>> = { number: "float", boolean: "bool" };

type Properties = Record<string, string | number | boolean>;

const listed = (properties: Properties): object[] =>
  Object.entries(properties).map(([name, value]) => ({
    name,
    type: TYPES[typeof value] ?? "string",
    value,
  }));

function tileset(name: string, firstgid: number, tiles: Properties[], own: Properties): object {
  return {
    name,
    firstgid,
    tilecount: tiles.length,
    columns: 0,
    tilewidth: TILE,
    tileheight: TILE,
    properties: listed(own),
    tiles: tiles.map((properties, id) => ({ id, properties: listed(properties) })),
  };
}

/** Only an infinite map can start anywhere but (0,0). */
const isInfinite = ({ x, y }: Rect): boolean => x !== 0 || y !== 0;

async function layer(
  name: string,
  { x, y, width, height }: Rect,
  tiles: Uint32Array<ArrayBuffer>,
): Promise<object> {
  const bounds = { x, y, width, height };
  const packed = new Blob([tiles]).stream().pipeThrough(new CompressionStream("deflate"));
  const data = base64Encode(new Uint8Array(await new Response(packed).arrayBuffer()));
  return {
    ...bounds,
    name,
    type: "tilelayer",
    x: 0,
    y: 0,
    opacity: 1,
    visible: true,
    encoding: "base64",
    compression: "zlib",
    ...(isInfinite(bounds)
      ? { startx: bounds.x, starty: bounds.y, chunks: [{ ...bounds, data }] }
      : { data }),
  };
}

/** Such as `up-left`. Where no line is shifted, sides are named along the map's own axes. */
function sideName(layout: Layout, across: Point): string {
  const { x, y } = layout.shifts ? across : layout.unproject(across);
  const word = (part: number, less: string, more: string): string[] =>
    Math.abs(part) < 0.01 ? [] : [part < 0 ? less : more];
  return [...word(y, "up", "down"), ...word(x, "left", "right")].join("-");
}

/** A tile for each cell beside a closed edge, which names the sides that it can be left by. */
function edgeTiles(board: Board, firstgid: number): [Uint32Array<ArrayBuffer>, Properties[]] {
  const { grid, layout } = board;
  const { x, y, width } = grid.bounds;
  const tiles = new Uint32Array(grid.cells.length);
  const kinds: string[] = [];
  const ends = grid.edges.flatMap(({ from, to }) => (from && to ? [from, to] : []));
  for (const cell of new Map(ends.map((end) => [nameOf(end), end])).values()) {
    const exits = layout.sides
      .filter(({ across }) => grid.canCross(cell, layout.beyond(cell, across)))
      .map(({ across }) => sideName(layout, across))
      .join(",");
    if (!kinds.includes(exits)) kinds.push(exits);
    tiles[(cell.y - y) * width + cell.x - x] = firstgid + kinds.indexOf(exits);
  }
  return [tiles, kinds.map((exits) => ({ exit_from: exits }))];
}

function linkLine({ name, from, to, cost = 1, oneWay, enabled = true }: Link): string {
  const fields = [from?.x, from?.y, to?.x, to?.y, cost, oneWay ? "one-way" : "both"];
  return `${fields.join(" ")} ${enabled ? "on" : "off"} "${name}"\n`;
}

function shape({ grid, layout }: Board): object {
  const stagger = {
    staggeraxis: layout.shifts === "columns" ? "x" : "y",
    staggerindex: layout.shiftOf(1) > 0 ? "odd" : "even",
  };
  return {
    orientation: ORIENTATIONS[grid.geometry.topology] ?? "orthogonal",
    tilewidth: TILE / layout.squash,
    tileheight: TILE,
    ...(layout.shifts && stagger),
    ...(layout.isHex && { hexsidelength: TILE / 2 }),
  };
}

/** In the map's pixels. An isometric map has its objects on a plane where cells are squares. */
function pixelOf({ layout }: Board, { x, y }: Point): Point {
  const [width, side] = [TILE / layout.squash, layout.isHex ? TILE / 2 : 0];
  const across = (line: number, tile: number): number => (line * (tile + side) + tile) / 2;
  if (layout.shifts === "rows")
    return { x: (x + layout.shiftOf(y) + 0.5) * width, y: across(y, TILE) };
  if (layout.shifts) return { x: across(x, width), y: (y + layout.shiftOf(x) + 0.5) * TILE };
  return { x: (x + 0.5) * TILE, y: (y + 0.5) * TILE };
}

/** A region is a point that lists its area, since no shape fits every set of cells. */
function placeLayer(board: Board, places: readonly Place[]): object {
  const objects = places.map(({ name, type, kind, points, area, properties }, index) => {
    const [first = board.grid.bounds] = points;
    const at = pixelOf(board, first);
    const lines = area.map(
      ({ x, y, width, height }) => `${x - first.x} ${y - first.y} ${width} ${height}\n`,
    );
    const form =
      kind === PlaceKind.ROUTE
        ? { polyline: points.map((cell) => minus(pixelOf(board, cell), at)) }
        : { point: true };
    const own = {
      ...Object.fromEntries(properties),
      ...(kind === PlaceKind.REGION && { prowl_area: lines.join("") }),
    };
    return { id: index + 1, name, type, ...at, ...form, visible: true, properties: listed(own) };
  });
  const properties = listed({ prowl_places: true });
  return { name: "places", type: "objectgroup", opacity: 1, visible: true, properties, objects };
}

/**
 * A level as a Tiled map in JSON, with the properties from which the server reads it back whole. Only
 * as part of a Tiled world does it keep its links to other levels.
 */
export async function writeTiledMap(
  board: Board,
  allPlaces: readonly Place[],
  isOfWorld = false,
): Promise<string> {
  const { bounds, cells, terrains, geometry } = board.grid;
  const isHere = (cell: Point | undefined): boolean => !!cell && board.has(cell);
  const links = board.grid.links.filter(({ from }) => isHere(from));
  const linksOut = links.filter(({ to }) => !isHere(to));
  const places = allPlaces.filter(({ points, area }) => [...points, ...area].every(isHere));
  const terrainTiles = terrains.map((terrain) => ({
    terrain: terrain.name,
    cost: terrain.cost ?? 1,
    collides: terrain.blocksMovement,
    blocks_sight: terrain.blocksSight,
    ...(terrain.variantOf === "" ? {} : { prowl_variant_of: terrain.variantOf }),
  }));
  const tilesets = [tileset("terrains", 1, terrainTiles, { prowl_terrains: true })];
  const ground = Uint32Array.from(cells, (terrain) => terrain + 1);
  const layers = [layer("terrain", bounds, ground)];
  const [edges, edgeKinds] = edgeTiles(board, terrains.length + 1);
  if (edgeKinds.length > 0) {
    tilesets.push(tileset("edges", terrains.length + 1, edgeKinds, {}));
    layers.push(layer("edges", bounds, edges));
  }
  if (places.length > 0) layers.push(Promise.resolve(placeLayer(board, places)));
  const isStated = geometry.diagonal !== DiagonalRule.UNSPECIFIED;
  const diagonal = DiagonalRule[isStated ? geometry.diagonal : DiagonalRule.STRICT];
  const map = {
    type: "map",
    version: "1.10",
    renderorder: "right-down",
    ...shape(board),
    width: bounds.width,
    height: bounds.height,
    infinite: isInfinite(bounds),
    nextlayerid: layers.length + 1,
    nextobjectid: places.length + 1,
    properties: listed({
      prowl_diagonal: diagonal.toLowerCase().replace("_", "-"),
      prowl_diagonal_cost: geometry.diagonalCost ?? Math.SQRT2,
      prowl_links: links
        .filter(({ to }) => isHere(to))
        .map(linkLine)
        .join(""),
      prowl_warps: false,
      ...(isOfWorld && {
        prowl_level: board.grid.name,
        prowl_level_links: linksOut.map((link) => `${link.to?.z ?? 0} ${linkLine(link)}`).join(""),
      }),
    }),
    tilesets,
    layers: (await Promise.all(layers)).map((each, index) => ({ id: index + 1, ...each })),
  };
  return `${JSON.stringify(map, undefined, 1)}\n`;
}

/** A Tiled world and a map for each level, by their files' names. */
export async function writeTiledWorld(
  board: Board,
  places: readonly Place[],
  name: string,
): Promise<[string, string][]> {
  const files: [string, string][] = [];
  const maps = [];
  const tileWidth = TILE / board.layout.squash;
  let left = 0;
  // In a row, and apart, since their links are all that joins them.
  for (const { z, bounds } of board.grid.levels) {
    const fileName = `${name}-${z}.tmj`;
    files.push([fileName, await writeTiledMap(board.on(z), places, true)]);
    maps.push({ fileName, x: (left - bounds.x) * tileWidth, y: -bounds.y * TILE });
    left += bounds.width + LEVEL_GAP;
  }
  return [
    [`${name}.world`, `${JSON.stringify({ type: "world", maps }, undefined, 1)}\n`],
    ...files,
  ];
}
