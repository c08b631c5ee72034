import { writeTiledMap } from "../map/export.js";
import type { Session } from "./session.js";

/** Long enough for the browser to have begun the download. */
const URL_LIFE_MS = 60_000;

export function download(name: string, parts: BlobPart[]): void {
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), URL_LIFE_MS);
}

/** It needs no server, so a painted map can be saved during an outage too. */
export async function downloadMap({ board, worldId }: Session): Promise<void> {
  if (board.value) download(`${worldId}.tmj`, [await writeTiledMap(board.value)]);
}

export async function downloadWorld({ client, worldId }: Session): Promise<void> {
  const parts = [];
  for await (const { data } of client.archives.exportWorld({ worldId })) parts.push(data.slice());
  download(`${worldId}.prowl`, parts);
}
