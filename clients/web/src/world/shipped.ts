import { file } from "@prowl/client";
import type { File } from "@prowl/client/v1";

/** The text of the maps and brains in config/, by their paths from there. The build fills it in. */
declare const SHIPPED_FILES: Record<string, string>;

export const SHIPPED_BRAINS = Object.keys(SHIPPED_FILES).flatMap(
  (path) => /^brains\/(.+)\.yaml$/.exec(path)?.[1] ?? [],
);

export function shippedFile(path: string): File {
  const text = SHIPPED_FILES[path];
  if (text === undefined) throw new Error(`config/${path} is not in this build`);
  return file(path.slice(path.lastIndexOf("/") + 1), text);
}
