// Files, as the messages that upload them.

import { create, type MessageInitShape } from "@bufbuild/protobuf";

import * as v1 from "./gen/v1.js";

/** The other fields of the API's `MapFiles`. */
export interface MapOptions {
  geometry?: MessageInitShape<typeof v1.GeometrySchema>;
  collision?: string[];
  links?: MessageInitShape<typeof v1.LinkSchema>[];
}

/** What `createWorld` takes as its `map`. */
export interface MapUpload {
  case: "mapFiles";
  value: v1.MapFiles;
}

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
 * A map of any format, with the tilesets and templates that it refers to. `read` gets each file's
 * name once, relative to the map's folder.
 */
export async function gatherMap(
  name: string,
  read: (name: string) => Uint8Array | string | Promise<Uint8Array | string>,
  options: MapOptions = {},
): Promise<MapUpload> {
  const files = [];
  const wanted = new Set([name]);
  for (const each of wanted) {
    const content = await read(each);
    files.push(file(each, content));
    for (const reference of referencesIn(each, content)) wanted.add(resolve(each, reference));
  }
  return { case: "mapFiles", value: create(v1.MapFilesSchema, { ...options, files }) };
}

function referencesIn(name: string, content: Uint8Array | string): string[] {
  const text = () => (typeof content === "string" ? content : new TextDecoder().decode(content));
  let entries: Record<string, unknown>[] = [];
  if (/\.(tmx|tsx|tx)$/i.test(name)) entries = xmlEntries(text());
  if (/\.(tmj|tsj|tj|json)$/i.test(name)) entries = jsonEntries(text());
  // A name that starts with a colon is one of Tiled's own resources.
  return entries
    .map((entry) => ("firstgid" in entry ? entry.source : entry.template))
    .filter((found): found is string => typeof found === "string" && /^[^:]/.test(found));
}

/** The attributes of each tileset and object. Browsers' workers and Node have no XML parser. */
function xmlEntries(text: string): Record<string, unknown>[] {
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

function jsonEntries(text: string): Record<string, unknown>[] {
  const entries: Record<string, unknown>[] = [];
  try {
    JSON.parse(text, (_, value: unknown) => {
      if (typeof value === "object" && value) entries.push(value as Record<string, unknown>);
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
