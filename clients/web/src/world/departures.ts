import { Shelf } from "../shelf.js";
import { key } from "./access.js";
import { PATIENCE } from "./outage.js";
import { repeat } from "./repeat.js";

const RETRY_MS = 1500;

interface Departure {
  worldId: string;
  id: string;
}

/** The players that have left, but that the server may still have. */
const shelf = new Shelf<Departure>("departure");
/** The key that spawned each of this page's players, which may since have signed out. */
const keys = new Map<string, string | undefined>();
/** Each is a departure with a key that was refused for it. */
const refusals = new Set<string>();

/** Only a `keepalive` request outlives its page, and the client library makes none. */
async function send(name: string, { worldId, id }: Departure): Promise<void> {
  const bearer = keys.get(name) ?? key.peek();
  const trial = JSON.stringify([name, bearer]);
  if (refusals.has(trial)) return;
  const authorization = bearer === undefined ? {} : { authorization: `Bearer ${bearer}` };
  const { status } = await fetch("/prowl.v1.WorldService/SendInputs", {
    method: "POST",
    keepalive: true,
    signal: AbortSignal.timeout(PATIENCE.timeoutMs),
    headers: Object.entries({ "content-type": "application/json", ...authorization }),
    body: JSON.stringify({ worldId, inputs: [{ remove: { id } }] }),
  });
  if (status === 200 || status === 404) shelf.put(name, undefined);
  if (status === 401 || status === 403) refusals.add(trial);
  if (status < 429) keys.delete(name);
}

/** Removes a player: now if the server answers, and otherwise once it is back. It never fails. */
export async function depart(
  worldId: string,
  id: bigint,
  spawnedBy: string | undefined,
): Promise<void> {
  const departure = { worldId, id: String(id) };
  const name = JSON.stringify(departure);
  keys.set(name, spawnedBy);
  shelf.put(name, departure);
  await send(name, departure).catch(() => undefined);
}

/** For the life of the page, retries the departures that failed, those of closed pages too. */
export function finishDepartures(): void {
  repeat(RETRY_MS, new AbortController().signal, async () => {
    for (const name of shelf.names()) {
      const departure = shelf.get(name);
      if (departure) await send(name, departure).catch(() => undefined);
    }
  });
}
