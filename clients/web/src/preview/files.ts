import { file as upload } from "@prowl/client";
import type { File as Upload } from "@prowl/client/v1";
import { unzipSync } from "fflate";
import type { UnzipFileInfo } from "fflate";

import { best } from "../map/point.js";
import { messageOf } from "../notices.js";
import { count } from "../ui/controls.js";

const MOST_FILES = 20_000;
const MOST_UNPACKED_MIB = 512;
/** The files and folders that tools keep beside the user's own. */
const CLUTTER = /(^|\/)(\.[^./]|(node_modules|__MACOSX)(\/|$))/;
/** How much of each end of a JSON or YAML file is read to tell what it is. */
const SNIFFED_BYTES = 256 << 10;

/** One of the user's files, with its path from the top of whatever was dropped or chosen. */
export interface Given {
  path: string;
  file: File;
}

export function givenOf(files: Iterable<File>): Given[] {
  return Array.from(files, (file) => ({ path: file.webkitRelativePath || file.name, file }));
}

async function gather(entry: FileSystemEntry, found: Given[]): Promise<void> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    if (found.push({ path: entry.fullPath.slice(1), file }) > MOST_FILES)
      throw new Error(`That is more than ${count(MOST_FILES)} files. Drop a smaller folder.`);
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return;
    for (const each of batch) if (!CLUTTER.test(each.name)) await gather(each, found);
  }
}

/** The files of a drop, and those in its folders. Call it during the event, which alone can list them. */
export async function givenIn({ items }: DataTransfer): Promise<Given[]> {
  const tops = Array.from(items, (item) => ({
    entry: item.webkitGetAsEntry(),
    file: item.getAsFile(),
  }));
  const found: Given[] = [];
  for (const { entry, file } of tops) {
    if (entry?.isDirectory) await gather(entry, found);
    else if (file) found.push({ path: file.name, file });
  }
  return found;
}

async function unzip({ path, file }: Given): Promise<Given[]> {
  let [files, bytes] = [0, 0];
  const filter = ({ name, size, originalSize }: UnzipFileInfo): boolean => {
    if (name.endsWith("/") || CLUTTER.test(name)) return false;
    bytes += Math.max(size, originalSize);
    if (++files > MOST_FILES) throw new Error(`it has more than ${count(MOST_FILES)} files`);
    if (bytes > MOST_UNPACKED_MIB << 20)
      throw new Error(`it holds more than ${MOST_UNPACKED_MIB} MiB`);
    return true;
  };
  try {
    const entries = unzipSync(new Uint8Array(await file.arrayBuffer()), { filter });
    return Object.entries(entries).map(([name, data]) => ({
      path: name,
      file: new File([data.slice()], name.replace(/.*\//, "")),
    }));
  } catch (error) {
    throw new Error(`${path} cannot be unpacked: ${messageOf(error)}.`);
  }
}

/** A ZIP archive stands for its files, unless it merely lies in a folder that was given. */
export async function unpacked(files: readonly Given[]): Promise<Given[]> {
  const lists = files.map(async (each) => (/^[^/]+\.zip$/i.test(each.path) ? unzip(each) : [each]));
  return (await Promise.all(lists)).flat();
}

export async function uploadOf({ path, file }: Given): Promise<Upload> {
  return upload(path, new Uint8Array(await file.arrayBuffer()));
}

export type Kind =
  | "Tiled world"
  | "Tiled map"
  | "LDtk project"
  | "plain map"
  | "picture"
  | "brain"
  | "world"
  | "other";

/** A JSON file may be a map, a tileset, a template or a brain, and a YAML file may be a scenario. */
export async function kindOf({ path, file }: Given): Promise<Kind> {
  if (/\.tm[xj]$/i.test(path)) return "Tiled map";
  if (/\.world$/i.test(path)) return "Tiled world";
  if (/\.ldtk$/i.test(path)) return "LDtk project";
  if (/\.(txt|map|csv)$/i.test(path)) return "plain map";
  if (/\.png$/i.test(path)) return "picture";
  if (/\.prowl$/i.test(path)) return "world";
  if (!/\.(json|xml|ya?ml)$/i.test(path)) return "other";
  const text = await new Blob([file.slice(0, SNIFFED_BYTES), file.slice(-SNIFFED_BYTES)]).text();
  if (/\.xml$/i.test(path)) return /<map\s[^>]*orientation/.test(text) ? "Tiled map" : "other";
  if (text.includes('"jsonVersion"') && text.includes('"defs"')) return "LDtk project";
  if (text.includes('"orientation"') && text.includes('"layers"')) return "Tiled map";
  return /\bbehavior["']? *:/i.test(text) ? "brain" : "other";
}

/** The path that a reference in the file `from` means. */
export function resolve(from: string, reference: string): string {
  const isRooted = /^([/\\]|\w:)/.test(reference);
  const folder = isRooted ? [] : from.split("/").slice(0, -1);
  const parts: string[] = [];
  for (const part of [...folder, ...reference.split(/[/\\]/)]) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "." && (part !== "" || parts.length === 0)) parts.push(part);
  }
  return parts.join("/");
}

const backwards = (path: string): string[] => path.toLowerCase().split("/").reverse();

/** Finds the files that a map refers to, though they may have been given without their folders. */
export class Finder {
  readonly missing = new Set<string>();
  readonly #found = new Map<string, Given>();

  constructor(private readonly files: readonly Given[]) {}

  /** By the paths that they were asked for, which is how the server will look for them. */
  get found(): Given[] {
    return Array.from(this.#found, ([path, { file }]) => ({ path, file }));
  }

  /** The one whose path ends most like this. A file stands for one path: a/x.tsx is not b/x.tsx. */
  find(path: string): Given | undefined {
    const wanted = backwards(path);
    const likeness = (given: Given): number => {
      const parts = backwards(given.path);
      const alike = wanted.findIndex((part, index) => part !== parts[index]);
      if (alike < 0) return Infinity;
      return alike === 0 || [...this.#found.values()].includes(given) ? -Infinity : alike;
    };
    const given = this.#found.get(path) ?? best(this.files, likeness);
    if (given) this.#found.set(path, given);
    else this.missing.add(path);
    return given;
  }
}
