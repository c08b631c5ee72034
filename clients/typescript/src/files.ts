// Files, as the messages that upload them.

import { create, type MessageInitShape } from "@bufbuild/protobuf";

import * as v1 from "./gen/v1.js";

/** The other fields of the API's `MapFiles`. */
export interface MapOptions {
  geometry?: MessageInitShape<typeof v1.GeometrySchema>;
  collision?: string[];
  links?: MessageInitShape<typeof v1.LinkSchema>[];
  /** For a file with several levels: the name of the only one to load. */
  level?: string;
  /** Which properties make an object a warp, as in `map=to,x=tx,y=ty`. */
  warp?: string;
}

export interface GatherOptions extends MapOptions {
  /**
   * Gives the names of the files in a folder, such as `""` or `"../"`. Without it, neither a Tiled
   * project nor the maps that fit a `.world` file's patterns are found.
   */
  list?: (folder: string) => readonly string[] | Promise<readonly string[]>;
}

/** The map of one level. Its `name` is by default the file's, without folder or ending. */
export type LevelFile =
  | string
  | { file: string; name?: string; collision?: string[]; level?: string };

type Entry = Record<string, unknown>;
type Read = (name: string) => Uint8Array | string | Promise<Uint8Array | string>;

/** What `createWorld` takes as its `map`. */
export interface MapUpload {
  case: "mapFiles";
  value: v1.MapFiles;
}

const TILED = /\.(tmx|tmj|json|world)$/i;
/** A project is looked for in the map's folder, and then in so many above it. */
const FOLDERS_ABOVE = 4;
const XML_ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

/** A brain, or any other single file. The ending of the name tells its format. */
export function file(name: string, content: string | Uint8Array): v1.File {
  return create(v1.FileSchema, {
    name,
    content:
      typeof content === "string"
        ? { case: "text", value: content }
        : { case: "data", value: content },
  });
}

/**
 * A map of any format, with the files that it refers to. `read` gets each file's name once, relative
 * to the map's folder.
 */
export function gatherMap(
  name: string,
  read: Read,
  options: GatherOptions = {},
): Promise<MapUpload> {
  return gather([name], [], read, options);
}

/** The maps of a world of several levels, from level 0 on, with the files that they refer to. */
export function gatherLevels(
  levels: readonly LevelFile[],
  read: Read,
  options: GatherOptions = {},
): Promise<MapUpload> {
  const named = levels.map((level) => (typeof level === "string" ? { file: level } : level));
  const maps = named.map((level) => level.file);
  return gather(maps, named, read, options);
}

async function gather(
  maps: string[],
  levels: MessageInitShape<typeof v1.LevelFileSchema>[],
  read: Read,
  { list = () => [], ...options }: GatherOptions,
): Promise<MapUpload> {
  const wanted = new Set(maps);
  for (const map of maps.filter((name) => TILED.test(name))) {
    for (const project of await projectsFor(map, list)) wanted.add(project);
  }
  const files = [];
  for (const each of wanted) {
    const content = await read(each);
    files.push(file(each, content));
    const beside = /\.world$/i.test(each) ? await list(folderOf(each)) : [];
    for (const name of referencesIn(each, content, beside)) wanted.add(resolve(each, name));
  }
  return { case: "mapFiles", value: create(v1.MapFilesSchema, { ...options, files, levels }) };
}

async function projectsFor(map: string, list: NonNullable<GatherOptions["list"]>) {
  for (let above = 0; above <= FOLDERS_ABOVE; above++) {
    const folder = folderOf(resolve(map, `${"../".repeat(above)}any`));
    const projects = (await list(folder)).filter((name) => /\.tiled-project$/i.test(name));
    if (projects.length > 0) return projects.sort().map((name) => folder + name);
  }
  return [];
}

function folderOf(name: string): string {
  return name.slice(0, name.lastIndexOf("/") + 1);
}

/** `beside` has the names of the files in its folder. */
function referencesIn(
  name: string,
  content: Uint8Array | string,
  beside: readonly string[],
): string[] {
  const text = () => (typeof content === "string" ? content : new TextDecoder().decode(content));
  const inTiled = (entry: Entry) => ("firstgid" in entry ? entry.source : entry.template);
  let found: unknown[] = [];
  if (/\.(tmx|tsx|tx)$/i.test(name)) found = xmlEntries(text()).map(inTiled);
  if (/\.(tmj|tsj|tj|json|ldtk)$/i.test(name)) {
    found = jsonEntries(text()).map((entry) => entry.externalRelPath ?? inTiled(entry));
  }
  if (/\.world$/i.test(name)) {
    found = jsonEntries(text()).flatMap((entry) => entry.fileName ?? fitting(entry.regexp, beside));
  }
  // A name that starts with a colon is one of Tiled's own resources.
  return found.filter((each): each is string => typeof each === "string" && /^[^:]/.test(each));
}

function fitting(pattern: unknown, names: readonly string[]): string[] {
  if (typeof pattern !== "string") return [];
  try {
    const expression = new RegExp(pattern);
    return names.filter((name) => TILED.test(name) && expression.test(name)).sort();
  } catch {
    return []; // The server says what is wrong with it.
  }
}

/** The attributes of each tileset and object. Browsers' workers and Node have no XML parser. */
function xmlEntries(text: string): Entry[] {
  const tags = text.matchAll(
    /<!--.*?(?:-->|$)|<!\[CDATA\[.*?(?:]]>|$)|<(?:tileset|object)\s([^<]*)/gs,
  );
  return [...tags].map(([, attributes = ""]) =>
    Object.fromEntries(
      [...attributes.matchAll(/\b(\w+)\s*=\s*(["'])(.*?)\2/gs)].map(
        ([, key = "", , value = ""]) => [
          key,
          value.replace(/&(#x[\da-f]{1,5}|#\d{1,6}|\w+);/gi, (whole, entity: string) =>
            entity.startsWith("#")
              ? String.fromCodePoint(Number(`0${entity.slice(1)}`))
              : (XML_ENTITIES[entity] ?? whole),
          ),
        ],
      ),
    ),
  );
}

function jsonEntries(text: string): Entry[] {
  const entries: Entry[] = [];
  try {
    JSON.parse(text, (_, value: unknown) => {
      if (typeof value === "object" && value) entries.push(value as Entry);
      return value;
    });
  } catch {
    return []; // The server says what is wrong with it, and where.
  }
  return entries;
}

function resolve(from: string, reference: string): string {
  const isRooted = /^[\\/]/.test(reference);
  const parts = isRooted ? [] : from.split("/").slice(0, -1);
  for (const part of reference.split(/[\\/]/)) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return parts.join("/");
}
