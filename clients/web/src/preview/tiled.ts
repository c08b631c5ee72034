import { base64Decode } from "@bufbuild/protobuf/wire";
import { Decompress } from "fzstd";

import { plus } from "../map/point.js";
import type { Point, Rect } from "../map/point.js";
import { readDocument } from "./document.js";
import type { Part } from "./document.js";
import { resolve } from "./files.js";
import type { Finder, Given } from "./files.js";

/** Over all layers. The tiles of a larger map are neither listed nor drawn. */
const MOST_CELLS = 2_000_000;
const TILE_BITS = 0x0fffffff;
const ZSTD_STEP_BYTES = 256;

/** A tile's number without the bits that flip it. */
export const tileOf = (gid: number): number => gid & TILE_BITS;

export interface Tileset {
  /** The file that its images are found from. */
  path: string;
  firstgid: number;
  part: Part;
  tiles: Map<number, Part>;
}

export interface Chunk extends Rect {
  gids: ArrayLike<number> & Iterable<number>;
}

export interface Layer {
  part: Part;
  /** With the names of its groups, as in `Town/Walls`. */
  path: string;
  /** These two take in its groups'. A hidden layer has no opacity. */
  opacity: number;
  offset: Point;
  chunks: Chunk[];
  /** With what they have from their templates. */
  objects: Part[];
}

export interface TiledMap {
  path: string;
  part: Part;
  tilesets: Tileset[];
  /** From the bottom up, with each group before its members. */
  layers: Layer[];
  isTooLarge: boolean;
}

export function findTile(
  { tilesets }: TiledMap,
  gid: number,
): { tileset: Tileset; id: number; part: Part | undefined } | undefined {
  const tileset = tilesets.filter(({ firstgid }) => firstgid <= tileOf(gid)).at(-1);
  const id = tileOf(gid) - (tileset?.firstgid ?? 0);
  return tileset && { tileset, id, part: tileset.tiles.get(id) };
}

/** Old files have an object where newer ones have a list. */
export const listOf = <T>(list: T[] | undefined): T[] => (Array.isArray(list) ? list : []);

/** It stops once it has as many bytes as were declared, however many the data would give. */
async function inflate(packed: Uint8Array, compression: string, size: number): Promise<Uint8Array> {
  const bytes = new Uint8Array(size);
  let filled = 0;
  const take = (part: Uint8Array): void => {
    if (filled < size) bytes.set(part.subarray(0, size - filled), filled);
    filled += part.length;
  };
  if (compression === "zstd") {
    const stream = new Decompress(take);
    for (let at = 0; at < packed.length && filled < size; at += ZSTD_STEP_BYTES)
      stream.push(packed.subarray(at, at + ZSTD_STEP_BYTES), at + ZSTD_STEP_BYTES >= packed.length);
  } else if (compression) {
    const format = compression === "gzip" ? "gzip" : "deflate";
    const reader = new Blob([packed.slice()])
      .stream()
      .pipeThrough(new DecompressionStream(format))
      .getReader();
    for (let read = await reader.read(); !read.done && filled < size; read = await reader.read())
      take(read.value);
    await reader.cancel();
  } else {
    take(packed);
  }
  return bytes;
}

const piecesOf = (layer: Part): Part[] =>
  layer.chunks ?? (layer.data === undefined ? [] : [{ ...layer, x: 0, y: 0 }]);

async function chunkOf(
  { x = 0, y = 0, width = 0, height = 0, data = [] }: Part,
  compression = "",
): Promise<Chunk> {
  if (typeof data !== "string") return { x, y, width, height, gids: data.slice(0, width * height) };
  const bytes = await inflate(base64Decode(data), compression, width * height * 4);
  return { x, y, width, height, gids: new Uint32Array(bytes.buffer) };
}

function flattened(parts: Part[] | undefined, group?: Layer): Layer[] {
  return listOf(parts).flatMap((part) => {
    const { name = "", visible = true, opacity = 1, offsetx = 0, offsety = 0 } = part;
    const layer = {
      part,
      path: group ? `${group.path}/${name}` : name,
      opacity: visible ? opacity * (group?.opacity ?? 1) : 0,
      offset: plus({ x: offsetx, y: offsety }, group?.offset ?? { x: 0, y: 0 }),
      chunks: [],
      objects: [],
    };
    return [layer, ...flattened(part.layers, layer)];
  });
}

/** Reads a map with its tilesets and templates. The finder notes those that are missing. */
export async function readTiledMap({ path, file }: Given, finder: Finder): Promise<TiledMap> {
  const opened = new Map<string, Part | undefined>();
  const open = async (wanted: string): Promise<Part | undefined> => {
    const given = opened.has(wanted) ? undefined : finder.find(wanted);
    if (given) opened.set(wanted, readDocument(await given.file.text()));
    return opened.get(wanted);
  };

  const part = readDocument(await file.text());
  const tilesets: Tileset[] = [];
  for (const use of listOf(part.tilesets)) {
    const from = use.source ? resolve(path, use.source) : path;
    // Those that begin so are built into Tiled.
    const isFile = use.source !== undefined && !use.source.startsWith(":/");
    const own = (isFile ? await open(from) : use) ?? {};
    const tiles = new Map(listOf(own.tiles).map((tile) => [tile.id ?? 0, tile]));
    tilesets.push({ path: from, firstgid: use.firstgid ?? 1, part: own, tiles });
  }
  tilesets.sort((a, b) => a.firstgid - b.firstgid);

  const withTemplate = async (object: Part): Promise<Part> => {
    if (!object.template) return object;
    const from = resolve(path, object.template);
    const { object: model, tileset: { source, firstgid = 1 } = {} } = (await open(from)) ?? {};
    const tilesetPath = source && resolve(from, source);
    if (tilesetPath) await open(tilesetPath);
    // A template numbers its tile by its own tileset, which the map may number otherwise.
    const first = tilesets.find((each) => each.path === tilesetPath)?.firstgid;
    const gid = first && model?.gid && model.gid - firstgid + first;
    const properties = [...listOf(model?.properties), ...listOf(object.properties)];
    return { ...model, gid, ...object, properties };
  };

  const layers = flattened(part.layers);
  const pieces = layers.flatMap((layer) => piecesOf(layer.part));
  const isTooLarge =
    pieces.reduce((sum, { width = 0, height = 0 }) => sum + Math.abs(width * height), 0) >
    MOST_CELLS;
  for (const layer of layers) {
    for (const object of listOf(layer.part.objects)) layer.objects.push(await withTemplate(object));
    for (const piece of isTooLarge ? [] : piecesOf(layer.part))
      layer.chunks.push(await chunkOf(piece, layer.part.compression));
  }
  return { path, part, tilesets, layers, isTooLarge };
}
