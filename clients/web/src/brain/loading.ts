import { Code } from "@prowl/client";
import type { BrainGraph, File, LoadBrainResponse } from "@prowl/client/v1";

import { ask } from "../question.js";
import { hasCode, PATIENCE } from "../world/outage.js";
import type { Session } from "../world/session.js";

/** A brain's text, under the name that the world has it by. */
export interface Version {
  name: string;
  source: string;
}

export interface LoadedBrain extends Version {
  fileName: string;
  graph: BrainGraph | undefined;
  version: bigint;
}

function sourceOf(file: File | undefined): string {
  const content = file?.content.value ?? "";
  return typeof content === "string" ? content : new TextDecoder().decode(content);
}

/** As it is now, or was in a past tick. Undefined if the world has no such brain. */
export async function fetchBrain(
  { client, worldId }: Session,
  name: string,
  tick?: bigint,
): Promise<LoadedBrain | undefined> {
  try {
    const request = { worldId, name, tick };
    const { brain, graph, version } = await client.worlds.getBrain(request, PATIENCE);
    return { name, source: sourceOf(brain), fileName: brain?.name ?? "", graph, version };
  } catch (error) {
    if (hasCode(error, Code.NotFound)) return undefined;
    throw error;
  }
}

/** Gives or throws what loading it would, and changes nothing. */
export function checkBrain({ client, worldId }: Session, brain: File): Promise<LoadBrainResponse> {
  return client.worlds.loadBrain({ worldId, brain, checkOnly: true });
}

/**
 * The page's only way to load a brain into a world. It asks before it replaces any version but the
 * one that the user `expects` to replace, and gives undefined if the user declines.
 */
export async function loadBrain(
  session: Session,
  brain: File,
  expects?: Version,
): Promise<{ name: string; warnings: string[]; isNew: boolean } | undefined> {
  const { client, worldId } = session;
  const { name, version } = await checkBrain(session, brain);
  const current = await fetchBrain(session, name);
  const isOwn = name === expects?.name;
  if (current && current.version !== version && !(isOwn && current.source === expects.source)) {
    const text = isOwn
      ? `Someone else has changed ${name} since you began. Their changes would be lost.`
      : `The world already has a brain named ${name}. Every NPC that has it would get this one instead.`;
    if (!(await ask({ title: `Replace the brain ${name}?`, text, yes: "Replace" })))
      return undefined;
  }
  try {
    const expectedVersion = current?.version ?? 0n;
    const { warnings } = await client.worlds.loadBrain({ worldId, brain, expectedVersion });
    await session.refresh();
    return { name, warnings, isNew: !current };
  } catch (error) {
    // Someone else has loaded one meanwhile, so the user is asked about that.
    const isOvertaken =
      hasCode(error, Code.FailedPrecondition) &&
      (await fetchBrain(session, name))?.version !== current?.version;
    if (isOvertaken) return loadBrain(session, brain, current ?? expects);
    throw error;
  }
}
