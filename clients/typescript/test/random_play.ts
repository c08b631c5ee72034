import type { MessageInitShape } from "@bufbuild/protobuf";
import type { Area, Cell, Input, Rect } from "@prowl/client";
import * as v1 from "@prowl/client/v1";

import { movePlayer, npc, PLAYER } from "./worlds.js";

type Edit = MessageInitShape<typeof v1.GridEditSchema>;

export const FIELD: Rect = { x: -6, y: -4, width: 16, height: 12 };

/** Seeded inputs of many kinds for a world on `FIELD`. The server refuses some of them. */
export class RandomPlay {
  constructor(private state: number) {}

  inputs(): Input[] {
    return Array.from({ length: this.#below(8) }, () => this.#input());
  }

  area(): Area {
    return this.#pick<Area>(
      { ...this.#cell(), width: 7, height: 5 },
      { entityId: PLAYER, radius: 1 + this.#below(5) },
    );
  }

  #input(): Input {
    const id = BigInt(1 + this.#below(20));
    const brain = this.#pick("bat", "moth");
    return this.#pick<Input>(
      { kind: { case: "spawn", value: npc(id, brain, this.#cell()) } },
      { kind: { case: "spawn", value: npc(id, brain, this.#cell()) } },
      { kind: { case: "remove", value: { id } } },
      { kind: { case: "setBrain", value: { id, brain } } },
      { kind: { case: "teleport", value: { id, to: { case: "cell", value: this.#cell() } } } },
      { kind: { case: "editGrid", value: this.#edit() } },
      { kind: { case: "editGrid", value: this.#edit() } },
      movePlayer(this.#cell()),
    );
  }

  #edit(): Edit {
    const name = this.#pick("door", "stair");
    const terrain = this.#pick("floor", "wall", "mud");
    const area = { ...this.#cell(), width: 1 + this.#below(3), height: 1 + this.#below(2) };
    // Few edges, either way round, so that edits meet earlier ones.
    const y = this.#below(2);
    const [from, to] = this.#pick(
      [
        { x: -1, y },
        { x: 0, y },
      ],
      [
        { x: 0, y },
        { x: -1, y },
      ],
    );
    const kind = this.#pick(
      v1.EdgeKind.OPEN,
      v1.EdgeKind.WALL,
      v1.EdgeKind.ONE_WAY,
      v1.EdgeKind.UNSPECIFIED,
    );
    return this.#pick<Edit>(
      {
        terrains: [{ name: "mud", cost: this.#pick(undefined, 2, 3.5) }],
        paints: [{ area, terrain }],
      },
      { paints: [{ area, terrain }] },
      { edges: [{ from, to, kind }] },
      { links: [{ name, from: this.#cell(), to: this.#cell(), oneWay: this.#pick(true, false) }] },
      { removeLinks: [name] },
      { switchLinks: [{ name, enabled: this.#pick(true, false) }] },
    );
  }

  #cell(): Cell {
    return { x: FIELD.x + this.#below(FIELD.width), y: FIELD.y + this.#below(FIELD.height) };
  }

  #pick<T>(...choices: T[]): T {
    return choices[this.#below(choices.length)] as T;
  }

  #below(limit: number): number {
    this.state = (this.state * 48_271) % 2_147_483_647;
    return this.state % limit;
  }
}
