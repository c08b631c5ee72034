import type { Client } from "@prowl/client";
import { signal } from "@preact/signals";

import { linkTo } from "../address.js";
import { counted } from "../ui/controls.js";
import { importWorld } from "../world/creation.js";
import { kindOf } from "./files.js";
import type { Given } from "./files.js";
import { MAP_KINDS, Preview } from "./preview.js";

const MOST_NAMED = 3;

export const preview = signal<Preview | undefined>(undefined);

export function closePreview(): void {
  preview.peek()?.close();
  preview.value = undefined;
}

/** Files join the preview that is open. Otherwise a map opens one, and a saved world is imported. */
export async function openFiles(client: Client, files: Given[]): Promise<void> {
  if (preview.value) return preview.value.add(files);
  const kinds = await Promise.all(files.map(kindOf));
  if (kinds.some((kind) => MAP_KINDS.includes(kind))) {
    preview.value = new Preview(client);
    return preview.value.add(files);
  }
  const archives = files.filter((_, index) => kinds[index] === "world");
  for (const { file } of archives) {
    const { worldId, recordedFrom } = await importWorld(client, file);
    location.hash = linkTo(worldId, recordedFrom);
  }
  if (archives.length > 0) return;
  const isFew = files.length > 0 && files.length <= MOST_NAMED;
  const what = isFew ? files.map(({ path }) => path).join(", ") : counted(files.length, "file");
  throw new Error(
    `There is no map in ${what}. A map ends in .tmx, .tmj, .json, .world, .ldtk, .txt, .map, .csv or .png, and a saved world in .prowl.`,
  );
}
