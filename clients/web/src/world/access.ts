import { Code, ConnectError } from "@prowl/client";
import type { Client } from "@prowl/client";
import { signal } from "@preact/signals";

import { hasCode, isOutage, PATIENCE } from "./outage.js";

const STORED_KEY = "prowl-key";

/** The key or token of this tab. It is kept until the tab closes, and never goes in the URL. */
export const key = signal(sessionStorage.getItem(STORED_KEY) ?? undefined);

export function keepKey(text: string | undefined): void {
  if (text) sessionStorage.setItem(STORED_KEY, text);
  else sessionStorage.removeItem(STORED_KEY);
  key.value = text;
}

export type Role = { name: "editor" | "observer" } | { name: "player"; entityId: bigint };

/** The entity that a player's token names. A key is no JWT, and names none. */
export function playerOf(token: string | undefined): bigint | undefined {
  const claims = /^eyJ[\w-]+\.([\w-]+)\.[\w-]+$/.exec(token ?? "")?.[1];
  if (claims === undefined) return undefined;
  const json = atob(claims.replaceAll("-", "+").replaceAll("_", "/"));
  return BigInt((JSON.parse(json) as { sub: string }).sub);
}

/** For a caller that the server has let in. It tries an empty batch, which only observers may not send. */
export async function roleIn(client: Client, worldId: string): Promise<Role> {
  const entityId = playerOf(key.peek());
  if (entityId !== undefined) return { name: "player", entityId };
  if (key.peek() === undefined) return { name: "editor" };
  try {
    await client.worlds.sendInputs({ worldId }, PATIENCE);
  } catch (error) {
    if (ConnectError.from(error).code === Code.PermissionDenied) return { name: "observer" };
    throw error;
  }
  return { name: "editor" };
}

export interface Rights {
  canCreate: boolean;
  canDelete: boolean;
}

/** The server refuses a role before it reads the request. Any other refusal names the field. */
async function isWithinRole(call: Promise<unknown>): Promise<boolean> {
  try {
    await call;
  } catch (error) {
    if (isOutage(error)) throw error;
    const { code, rawMessage } = ConnectError.from(error);
    return code !== Code.PermissionDenied || rawMessage.startsWith("world_id:");
  }
  return true;
}

/** It tries calls that name no world, and so can change nothing. */
export async function rightsOf({ worlds }: Client): Promise<Rights> {
  if (key.peek() === undefined) return { canCreate: true, canDelete: true };
  return {
    canCreate: await isWithinRole(worlds.createWorld({}, PATIENCE)),
    canDelete: await isWithinRole(worlds.deleteWorld({}, PATIENCE)),
  };
}

/** A key may be for some worlds only. */
export async function isForWorld({ worlds }: Client, worldId: string): Promise<boolean> {
  try {
    if (key.peek() !== undefined) await worlds.getWorld({ worldId }, PATIENCE);
  } catch (error) {
    if (isOutage(error)) throw error;
    return !hasCode(error, Code.PermissionDenied);
  }
  return true;
}
