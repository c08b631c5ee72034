import { strToU8, zipSync } from "fflate";

import { writeTiledMap, writeTiledWorld } from "../map/export.js";
import type { Session } from "./session.js";

/** Long enough for the browser to have begun the download. */
const URL_LIFE_MS = 60_000;

export function download(name: string, parts: BlobPart[]): void {
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), URL_LIFE_MS);
}

/** It needs no server, so a painted map can be saved during an outage too. */
export async function downloadMap({ board, places, worldId }: Session): Promise<void> {
  if (!board.value) return;
  if (board.value.grid.levels.length === 1) {
    download(`${worldId}.tmj`, [await writeTiledMap(board.value, places.value)]);
    return;
  }
  // Unlike a download's name, those in an archive are not made safe by the browser.
  const name = worldId.replace(/[^\p{L}\p{N}_-]/gu, "_");
  const files = await writeTiledWorld(board.value, places.value, name);
  const entries = Array.from(files, ([path, text]) => [path, strToU8(text)] as const);
  download(`${worldId}.zip`, [zipSync(Object.fromEntries(entries)).slice()]);
}

export async function downloadLevel({ board, places, worldId }: Session): Promise<void> {
  if (!board.value) return;
  const text = await writeTiledMap(board.value, places.value);
  download(`${worldId}-${board.value.grid.name}.tmj`, [text]);
}

async function archiveOf({ client, worldId }: Session, fromTick?: bigint): Promise<BlobPart[]> {
  const parts = [];
  for await (const { data } of client.archives.exportWorld({ worldId, fromTick }))
    parts.push(data.slice());
  return parts;
}

export async function downloadWorld(session: Session): Promise<void> {
  download(`${session.worldId}.prowl`, await archiveOf(session));
}

/** The world at a past tick, and all that has happened to it since. */
export async function downloadRecording(session: Session, fromTick: number): Promise<void> {
  download(`${session.worldId}-recording.prowl`, await archiveOf(session, BigInt(fromTick)));
}
