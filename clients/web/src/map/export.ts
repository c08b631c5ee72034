import { base64Encode } from "@bufbuild/protobuf/wire";
import { DiagonalRule, Topology } from "@prowl/client/v1";
import type { Link } from "@prowl/client/v1";

import type { Board } from "./board.js";
import type { Layout } from "./layout.js";
import { nameOf } from "./point.js";
import type { Point, Rect } from "./point.js";

const TILE = 32;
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

async function layer(name: string, bounds: Rect, tiles: Uint32Array<ArrayBuffer>): Promise<object> {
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
      .filter(({ across }) => board.canCross(cell, layout.beyond(cell, across)))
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

/** The grid as a Tiled map in JSON, with the properties from which the server reads it back whole. */
export async function writeTiledMap(board: Board): Promise<string> {
  const { bounds, cells, terrains, geometry, links } = board.grid;
  const terrainTiles = terrains.map(({ name, cost = 1, blocksMovement, blocksSight }) => ({
    terrain: name,
    cost,
    collides: blocksMovement,
    blocks_sight: blocksSight,
  }));
  const tilesets = [tileset("terrains", 1, terrainTiles, { prowl_terrains: true })];
  const ground = Uint32Array.from(cells, (terrain) => terrain + 1);
  const layers = [layer("terrain", bounds, ground)];
  const [edges, edgeKinds] = edgeTiles(board, terrains.length + 1);
  if (edgeKinds.length > 0) {
    tilesets.push(tileset("edges", terrains.length + 1, edgeKinds, {}));
    layers.push(layer("edges", bounds, edges));
  }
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
    nextobjectid: 1,
    properties: listed({
      prowl_diagonal: diagonal.toLowerCase().replace("_", "-"),
      prowl_diagonal_cost: geometry.diagonalCost ?? Math.SQRT2,
      prowl_links: links.map(linkLine).join(""),
    }),
    tilesets,
    layers: (await Promise.all(layers)).map((each, index) => ({ id: index + 1, ...each })),
  };
  return `${JSON.stringify(map, undefined, 1)}\n`;
}
