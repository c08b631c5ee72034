import { contains } from "../map/point.js";
import type { Point } from "../map/point.js";
import { counted } from "../ui/controls.js";
import { artOf } from "./art.js";
import type { Art } from "./art.js";
import type { Part } from "./document.js";
import { Finder, kindOf } from "./files.js";
import type { Given, Kind } from "./files.js";
import { Images } from "./images.js";
import { surveyLdtk } from "./ldtk.js";
import { Pictures } from "./pictures.js";
import type { Picture } from "./pictures.js";
import { countedChoices, termFor } from "./rule.js";
import type { Choice } from "./rule.js";
import { findTile, listOf, readTiledMap, tileOf } from "./tiled.js";
import type { TiledMap } from "./tiled.js";
import { levelNames, mapsOfWorld } from "./world.js";

const MOST_CSV_BYTES = 8 << 20;
/** The usual names of the properties that close a cell's sides. */
const SIDES = /^(one_?way|enter_?from|exit_?from|(ge_)?collides?_(up|down|left|right))$/i;

export interface Needs {
  /** The files that the server needs, the map first. */
  needed: Given[];
  /** The paths of the tilesets, templates and levels without which it cannot be read. */
  missing: string[];
}

/** What the page can tell of a map by itself. What blocks is for the server to say. */
export interface Survey extends Needs {
  missingImages: string[];
  /** Whether the file states the shape of its cells. */
  hasShape: boolean;
  /** For a file of several levels: their names, and the one that the rest of this is about. */
  levels?: string[];
  level?: string;
  groups: Record<string, Choice[]>;
  /** The tiles that it uses, by their numbers. */
  tiles: Map<number, Picture | undefined>;
  /** The topmost one that shows. */
  tileAt?: (cell: Point) => number | undefined;
  art?: Art;
  /** Why there is less to tick or to see than usual. */
  remark?: string;
}

/** As they follow `property:`. Numbers and long texts are seldom what marks a wall. */
function markersOf({ properties }: Part): string[] {
  return listOf(properties).flatMap(({ name, value }) => {
    if (name.includes("=") || name.startsWith("prowl_") || SIDES.test(name)) return [];
    if (value === true || value === "true") return name;
    return typeof value === "string" && /^(?!false$)[a-z][\w-]{0,23}$/i.test(value)
      ? `${name}=${value}`
      : [];
  });
}

function groupsOf(map: TiledMap, tiles: number[]): Survey["groups"] {
  const objects = map.layers.flatMap((layer) => layer.objects);
  const tileParts = tiles.flatMap((gid) => findTile(map, gid)?.part ?? []);
  const holders = [...map.layers.map(({ part }) => part), ...tileParts];
  const classOf = (part: Part | undefined): string => [part?.type, part?.class].find(Boolean) ?? "";
  const classes = objects.map(
    (each) => classOf(each) || classOf(findTile(map, each.gid ?? 0)?.part),
  );
  // An object's texts are mostly its own, such as where a door leads.
  const flags = objects.flatMap(markersOf).filter((marker) => !marker.includes("="));
  const hasSides = [...holders, ...objects].some((each) =>
    listOf(each.properties).some(({ name }) => SIDES.test(name)),
  );
  const hasShapes = tileParts.some(({ objectgroup }) => listOf(objectgroup?.objects).length > 0);
  const layers = map.layers.filter(({ part }) => part.name?.trim() && part.type !== "imagelayer");
  return {
    Layers: [...new Map(layers.map((layer) => [layer.path, layer])).values()]
      .reverse()
      .map(({ path, part, objects: own, opacity }) => ({
        term: termFor("layer", path),
        label: path,
        note: [
          part.type === "objectgroup"
            ? counted(own.length, "object")
            : part.type === "group" && "group",
          opacity === 0 && "hidden",
        ]
          .filter(Boolean)
          .join(", "),
      })),
    "Objects, by class": countedChoices("objects", classes),
    "Objects, by name": countedChoices(
      "name",
      objects.map(({ name = "" }) => name),
    ),
    Properties: countedChoices("property", [...holders.flatMap(markersOf), ...flags]).map(
      ({ term, label }) => ({ term, label: label.replace("=", " = ") }),
    ),
    Others: [
      ...(hasShapes ? [{ term: "shapes", label: "Tiles' collision shapes" }] : []),
      ...(hasSides ? [{ term: "sides", label: "One-way sides" }] : []),
      { term: "empty", label: "Cells with no tile" },
    ],
  };
}

/** The Tiled projects in the nearest folder round a map that has any. They hold its classes' defaults. */
function projectsOf(map: Given, files: readonly Given[]): Given[] {
  const folderOf = ({ path }: Given): string => path.slice(0, path.lastIndexOf("/") + 1);
  const round = files.filter(
    (each) => /\.tiled-project$/i.test(each.path) && map.path.startsWith(folderOf(each)),
  );
  const deepest = Math.max(...round.map((each) => folderOf(each).length));
  return round.filter((each) => folderOf(each).length === deepest);
}

async function surveyTiled(given: Given, files: readonly Given[]): Promise<Partial<Survey>> {
  const [parts, images] = [new Finder(files), new Images(files)];
  const map = await readTiledMap(given, parts);
  const used = new Set<number>();
  for (const { gids } of map.layers.flatMap(({ chunks }) => chunks))
    for (const gid of gids) used.add(tileOf(gid));
  used.delete(0);
  const tiles = [...used].sort((a, b) => a - b);
  const pictures = new Pictures(map, images);
  for (const gid of tiles) await pictures.addTile(gid);
  const art = await artOf(map, pictures);
  const shown = map.layers
    .filter(({ opacity }) => opacity > 0)
    .flatMap(({ chunks }) => chunks)
    .reverse();
  return {
    needed: [given, ...parts.found, ...projectsOf(given, files)],
    missing: [...parts.missing],
    missingImages: images.missing,
    groups: groupsOf(map, tiles),
    tiles: new Map(tiles.map((gid) => [gid, pictures.tiles.get(gid)])),
    tileAt: (cell) =>
      shown
        .filter((chunk) => contains(chunk, { ...cell, z: 0 }))
        .map(({ x, y, width, gids }) => tileOf(gids[(cell.y - y) * width + cell.x - x] ?? 0))
        .find(Boolean),
    art,
    remark: map.isTooLarge
      ? "This map is too large for its tiles to be drawn or listed here."
      : undefined,
  };
}

/** The files that a Tiled map needs, without the cost of drawing it. */
async function needsOfTiled(given: Given, files: readonly Given[]): Promise<Needs> {
  const parts = new Finder(files);
  await readTiledMap(given, parts);
  return {
    needed: [given, ...parts.found, ...projectsOf(given, files)],
    missing: [...parts.missing],
  };
}

/** Of several maps together, with each file once. */
export function joinNeeds(all: readonly Needs[]): Needs {
  const needed = new Map(all.flatMap((each) => each.needed).map((given) => [given.path, given]));
  return {
    needed: [...needed.values()],
    missing: [...new Set(all.flatMap((each) => each.missing))],
  };
}

/** Looks at one map of a Tiled world: the one of that name, or else the first. */
async function surveyWorld(
  given: Given,
  files: readonly Given[],
  wanted: string,
): Promise<Partial<Survey>> {
  const { maps, missing } = await mapsOfWorld(given, files);
  const levels = levelNames(maps.map(({ path }) => path));
  const index = Math.max(0, levels.indexOf(wanted));
  const needs = [{ needed: [given], missing }];
  for (const map of maps) needs.push(await needsOfTiled(map, files));
  const shown = maps[index] && (await surveyTiled(maps[index], files));
  return { ...shown, ...joinNeeds(needs), levels, level: levels[index] };
}

async function surveyCsv({ file }: Given): Promise<Partial<Survey>> {
  if (file.size > MOST_CSV_BYTES)
    return { remark: "This map is too large for its tiles to be listed here." };
  const lines = (await file.text()).trim().split("\n");
  const rows = lines.map((line) => (line.match(/[^\s,;|"]+/g) ?? []).map(Number));
  const tiles = [...new Set(rows.flat())].filter(Number.isInteger).sort((a, b) => a - b);
  return {
    tiles: new Map(tiles.map((tile) => [tile, undefined])),
    tileAt: ({ x, y }) => rows[y]?.[x],
  };
}

const PIXELS: Choice[] = [
  { term: "dark", label: "Dark" },
  { term: "light", label: "Light" },
  { term: "empty", label: "Transparent" },
];

const SURVEYS: Partial<Record<Kind, typeof surveyLdtk>> = {
  "Tiled world": surveyWorld,
  "Tiled map": surveyTiled,
  "LDtk project": surveyLdtk,
};

/** Looks at one of the files as a map. The others may be what it refers to. */
export async function surveyOf(
  map: Given,
  files: readonly Given[],
  level: string,
): Promise<Survey> {
  const kind = await kindOf(map);
  const look = SURVEYS[kind];
  const hasShape = look !== undefined;
  const bare: Survey = {
    needed: [map],
    missing: [],
    missingImages: [],
    hasShape,
    groups: {},
    tiles: new Map(),
  };
  if (kind === "picture") return { ...bare, groups: { Pixels: PIXELS } };
  if (/\.csv$/i.test(map.path)) return { ...bare, ...(await surveyCsv(map)) };
  if (!look) return bare;
  try {
    return {
      ...bare,
      ...(await look(map, files, level)),
    };
  } catch (error) {
    // The server's error names the place in the file. It may even be able to read it.
    const parts = files.filter(
      (each) =>
        each !== map &&
        /\.(t[sm]?[xj]|json|xml|ldtkl|tiled-project)$/i.test(each.path) &&
        (kind === "Tiled world" || !/\.tm[xj]$/i.test(each.path)),
    );
    const cause = error instanceof Error ? error.message : String(error);
    return {
      ...bare,
      needed: [map, ...parts],
      remark: `The page cannot list this map's layers: ${cause}`,
    };
  }
}
