import { Code, ConnectError } from "@prowl/client";
import type { BrainGraph, File } from "@prowl/client/v1";

import { ask } from "../question.js";
import { hasCode, PATIENCE } from "../world/outage.js";
import type { Session } from "../world/session.js";
import { errorIn } from "./check.js";
import { nameIn } from "./name.js";

/** A brain's text, under the name that the world has it by. */
export interface Version {
  name: string;
  source: string;
}

export interface LoadedBrain extends Version {
  fileName: string;
  graph: BrainGraph | undefined;
}

function sourceOf(file: File | undefined): string {
  const content = file?.content.value ?? "";
  return typeof content === "string" ? content : new TextDecoder().decode(content);
}

/** Undefined if the world has no such brain. */
export async function fetchBrain(
  { client, worldId }: Session,
  name: string,
): Promise<LoadedBrain | undefined> {
  try {
    const { brain, graph } = await client.worlds.getBrain({ worldId, name }, PATIENCE);
    return { name, source: sourceOf(brain), fileName: brain?.name ?? "", graph };
  } catch (error) {
    if (hasCode(error, Code.NotFound)) return undefined;
    throw error;
  }
}

/** Nobody is asked about a brain that would be refused anyway. */
async function agrees(
  session: Session,
  brain: File,
  title: string,
  text: string,
): Promise<boolean> {
  const error = await errorIn(session, brain);
  if (error !== undefined) throw new ConnectError(error, Code.InvalidArgument);
  return ask({ title, text, yes: "Replace" });
}

/**
 * The page's only way to load a brain into a world. It asks before it replaces any version but the
 * one that the user `expects` to replace, and gives undefined if the user declines.
 *
 * The check and the load are two calls, so a load by someone else between them goes unnoticed.
 */
export async function loadBrain(
  session: Session,
  brain: File,
  expects?: Version,
): Promise<{ name: string; warnings: string[]; isNew: boolean } | undefined> {
  const source = sourceOf(brain);
  const name = nameIn(source);
  const current = name === undefined ? undefined : await fetchBrain(session, name);
  const isOwn = current?.name === expects?.name;
  if (name === undefined) {
    const text =
      "The viewer cannot read this brain's name. If the world has a brain of that name, this one replaces it.";
    if (!(await agrees(session, brain, "Replace any brain of this name?", text))) return undefined;
  } else if (
    current &&
    current.source !== source &&
    !(isOwn && current.source === expects?.source)
  ) {
    const text = isOwn
      ? `Someone else has changed ${name} since you began. Their changes would be lost.`
      : `The world already has a brain named ${name}. Every NPC that has it would get this one instead.`;
    if (!(await agrees(session, brain, `Replace the brain ${name}?`, text))) return undefined;
    // It may have changed again while the question was open.
    return loadBrain(session, brain, current);
  }
  const brains = session.world.peek()?.brains ?? [];
  const loaded = await session.client.worlds.loadBrain({ worldId: session.worldId, brain });
  await session.refresh();
  return { ...loaded, isNew: !current && (name !== undefined || !brains.includes(loaded.name)) };
}
