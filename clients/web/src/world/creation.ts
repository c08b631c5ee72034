import { Code, ConnectError } from "@prowl/client";
import type { Client } from "@prowl/client";
import type { Stagger, Topology } from "@prowl/client/v1";

import { notify } from "../notices.js";
import type { WorldPlan } from "./samples.js";

const MOST_SUFFIXES = 100;
const MOST_ID_LETTERS = 30;

export interface Shape {
  topology?: Topology;
  stagger?: Stagger;
}

/** A JSON file may be a map, a tileset, a template or a brain. */
async function isTiledMap(file: File): Promise<boolean> {
  if (/\.tm[xj]$/i.test(file.name)) return true;
  const text = /\.json$/i.test(file.name) ? await file.text() : "";
  return text.includes('"orientation"') && text.includes('"layers"');
}

export async function isBrain(file: File): Promise<boolean> {
  return (
    /\.ya?ml$/i.test(file.name) ||
    (/\.json$/i.test(file.name) && /"behavior"/i.test(await file.text()))
  );
}

async function filtered(files: File[], test: (file: File) => Promise<boolean>): Promise<File[]> {
  const verdicts = await Promise.all(files.map(test));
  return files.filter((_, index) => verdicts[index]);
}

export async function uploadOf(
  file: File,
): Promise<{ name: string; content: { case: "data"; value: Uint8Array } }> {
  return {
    name: file.name,
    content: { case: "data", value: new Uint8Array(await file.arrayBuffer()) },
  };
}

/** Takes a map in any order with its tilesets, templates and brains. Tilesets' pictures are left out. */
export async function planOfFiles(files: File[], geometry: Shape): Promise<WorldPlan> {
  const brains = await filtered(files, isBrain);
  const rest = files.filter((file) => !brains.includes(file));
  const tiled = await filtered(rest, isTiledMap);
  const maps =
    tiled.length > 0 ? tiled : rest.filter(({ name }) => /\.(txt|map|csv|png)$/i.test(name));
  const [map] = maps;
  const names = (list: File[]): string => list.map(({ name }) => name).join(", ");
  if (!map) {
    throw new Error(
      `There is no map in ${names(files)}. A map ends in .tmx, .tmj, .json, .txt, .map, .csv or .png.`,
    );
  }
  if (maps.length > 1) throw new Error(`Drop one map at a time, not ${names(maps)}.`);
  const parts = rest.filter(
    (file) => file !== map && /\.(ts[xj]|t[xj]|json|xml)$/i.test(file.name),
  );
  return {
    worldId: Array.from(map.name.replace(/(?<=.)\.\w+$/, ""))
      .slice(0, MOST_ID_LETTERS)
      .join(""),
    map: {
      case: "mapFiles",
      value: { files: await Promise.all([map, ...parts].map(uploadOf)), geometry },
    },
    brains: await Promise.all(brains.map(uploadOf)),
  };
}

/** Gives the new world's id, which has a number after it if the plan's own was in use. */
export async function createWorld(client: Client, plan: WorldPlan): Promise<string> {
  for (let number = 1; ; number++) {
    const worldId = `${plan.worldId ?? ""}${number > 1 ? `-${number}` : ""}`;
    try {
      const { collisionRule, warnings } = await client.worlds.createWorld({ ...plan, worldId });
      if (collisionRule && !plan.spawns) notify("news", `What blocks: ${collisionRule}`);
      if (warnings.length > 0) notify("warning", warnings.join("\n"));
      return worldId;
    } catch (error) {
      if (ConnectError.from(error).code !== Code.AlreadyExists || number === MOST_SUFFIXES)
        throw error;
    }
  }
}
