import { equals } from "@bufbuild/protobuf";
import type { Entity, Input } from "@prowl/client";
import { EntityKind, ValueSchema } from "@prowl/client/v1";
import type { Explanation_Term, GetSpawnResponse, Spawn, Value } from "@prowl/client/v1";

import { nounOf } from "../map/bodies.js";
import { notify } from "../notices.js";
import type { Change } from "./history.js";
import type { Session } from "./session.js";

/** Takes an entity out of the world, and puts it back with all that the game had given it. */
export class Removal implements Change {
  readonly name: string;
  readonly #session: Session;
  readonly #id: bigint;
  readonly #isNpc: boolean;
  #was: GetSpawnResponse | undefined;
  #variables: Explanation_Term[] = [];

  constructor(session: Session, entity: Entity) {
    const { id, kind } = entity;
    this.#session = session;
    this.#id = id;
    this.#isNpc = kind === EntityKind.NPC;
    this.name = `the removal of ${nounOf(entity)} ${id}`;
  }

  async redo(): Promise<void> {
    const { client, worldId } = this.#session;
    this.#was = await client.debug.getSpawn({ worldId, entityId: this.#id });
    this.#variables = await this.#readVariables();
    await this.#session.send([{ kind: { case: "remove", value: { id: this.#id } } }]);
    await this.#session.refreshAll();
  }

  async undo(): Promise<void> {
    const { spawn, home } = this.#was ?? {};
    if (!spawn) return;
    await this.#session.send(
      this.#isNpc && home
        ? this.#respawn(spawn, home)
        : [{ kind: { case: "spawn", value: spawn } }],
    );
    await this.#restoreVariables();
    await this.#session.refreshAll();
    notify("news", `Undid ${this.name}.`);
  }

  async #readVariables(): Promise<Explanation_Term[]> {
    const { client, worldId } = this.#session;
    if (!this.#isNpc) return [];
    const { explanation } = await client.worlds.explainEntity({ worldId, entityId: this.#id });
    return explanation?.variables ?? [];
  }

  /** An NPC's home is where it is spawned, so it starts there and is then moved. */
  #respawn(spawn: Spawn, home: NonNullable<GetSpawnResponse["home"]>): Input[] {
    const { board, replica } = this.#session;
    const freeAt = (near: typeof home): typeof home => ({
      ...near,
      ...board.value?.freeCells(near, 1, replica.entities.values())[0],
      z: near.z,
    });
    const { at } = spawn;
    const inputs: Input[] = [
      { kind: { case: "spawn", value: { ...spawn, at: { case: "cell", value: freeAt(home) } } } },
    ];
    if (at.case !== "cell" && at.case !== "position") return inputs;
    const to = at.case === "cell" ? { ...at, value: freeAt(at.value) } : at;
    return [...inputs, { kind: { case: "teleport", value: { id: this.#id, to } } }];
  }

  /** Only those that differ are set, since a parameter that was set stops following its brain. */
  async #restoreVariables(): Promise<void> {
    const before = new Map(this.#variables.map(({ name, value }) => [name, value]));
    const changed = (await this.#readVariables()).flatMap(({ name, value }): [string, Value][] => {
      const wanted = before.get(name);
      return wanted && !(value && equals(ValueSchema, wanted, value)) ? [[name, wanted]] : [];
    });
    if (changed.length === 0) return;
    const value = { id: this.#id, values: Object.fromEntries(changed) };
    await this.#session.send([{ kind: { case: "setVariables", value } }]);
  }
}
