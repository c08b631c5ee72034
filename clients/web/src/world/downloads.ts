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
