import type { Entity, Input } from "@prowl/client";
import { EntityKind } from "@prowl/client/v1";
import type { Explanation, Value } from "@prowl/client/v1";

import { notify } from "../notices.js";
import type { Change } from "./history.js";
import type { Session } from "./session.js";

function stateOf(explanation: Explanation | undefined, field: string): Value["kind"] | undefined {
  return explanation?.state.find(({ name }) => name === field)?.value?.kind;
}

function numberOf(explanation: Explanation | undefined, field: string): number | undefined {
  const kind = stateOf(explanation, field);
  return kind?.case === "number" ? kind.value : undefined;
}

/** Takes an entity out of the world, and puts it back with all that the API tells of it. */
export class Removal implements Change {
  readonly name: string;
  readonly #session: Session;
  #entity: Entity;
  #explanation: Explanation | undefined;

  constructor(session: Session, entity: Entity) {
    this.#session = session;
    this.#entity = entity;
    this.name = `the removal of ${entity.brain || "player"} ${entity.id}`;
  }

  async redo(): Promise<void> {
    const { id } = this.#entity;
    this.#entity = { ...(this.#session.replica.entities.get(id) ?? this.#entity) };
    this.#explanation = await this.#explain();
    await this.#session.send([{ kind: { case: "remove", value: { id } } }]);
    await this.#session.refresh();
  }

  async undo(): Promise<void> {
    await this.#session.send(this.#respawn());
    await this.#restoreVariables();
    await this.#session.refresh();
    notify(
      "news",
      `Undid ${this.name}. If its spawn gave it a route, a faction or terrain costs, those are not restored.`,
    );
  }

  async #explain(): Promise<Explanation | undefined> {
    const { client, worldId } = this.#session;
    if (this.#entity.kind === EntityKind.PLAYER) return undefined;
    return (await client.worlds.explainEntity({ worldId, entityId: this.#entity.id })).explanation;
  }

  /** An NPC's home is where it is spawned, so it starts there and is then moved. */
  #respawn(): Input[] {
    const { board, replica } = this.#session;
    const { id, kind, size, cell, position } = this.#entity;
    const was = this.#explanation;
    const freeAt = (near: Entity["cell"]): Entity["cell"] =>
      board.value?.freeCells(near, 1, replica.entities.values())[0] ?? near;
    const here = position
      ? ({ case: "position", value: position } as const)
      : ({ case: "cell", value: was ? freeAt(cell) : cell } as const);
    const home = stateOf(was, "senses.home");
    const speed = numberOf(was, "own_speed") ?? 0;
    const spawn: Input = {
      kind: {
        case: "spawn",
        value: {
          id,
          kind,
          brain: was?.entity?.decision?.brain,
          at: home?.case === "cell" ? { case: "cell", value: freeAt(home.value) } : here,
          mover: size > 1 ? { size } : undefined,
          health: numberOf(was, "health"),
          speed: speed > 0 ? speed : undefined,
        },
      },
    };
    return was ? [spawn, { kind: { case: "teleport", value: { id, to: here } } }] : [spawn];
  }

  /** Only those that differ are set, since a parameter that was set stops following its brain. */
  async #restoreVariables(): Promise<void> {
    const fresh = (await this.#explain())?.variables ?? [];
    const before = new Map(this.#explanation?.variables.map(({ name, value }) => [name, value]));
    const changed = fresh.flatMap(({ name, value }): [string, Value][] => {
      const wanted = before.get(name);
      return wanted && JSON.stringify(wanted) !== JSON.stringify(value) ? [[name, wanted]] : [];
    });
    if (changed.length === 0) return;
    const value = { id: this.#entity.id, values: Object.fromEntries(changed) };
    await this.#session.send([{ kind: { case: "setVariables", value } }]);
  }
}
