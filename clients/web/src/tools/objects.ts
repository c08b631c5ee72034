import { inputs } from "@prowl/client";
import { EntityKind } from "@prowl/client/v1";
import { signal } from "@preact/signals";

import { same } from "../map/point.js";
import type { Point } from "../map/point.js";
import { attempt } from "../notices.js";
import type { History } from "../world/history.js";
import { freshIds } from "../world/ids.js";
import { Removal } from "../world/removal.js";
import type { Session } from "../world/session.js";
import type { Tool } from "./tool.js";

/** Puts an object on a cell, or takes away the one that is there. */
export class ObjectPlacer implements Tool {
  /** With commas or spaces between them. */
  readonly tags = signal("tree");
  readonly slots = signal(1);
  readonly isSolid = signal(false);
  readonly #session: Session;
  readonly #history: History;

  constructor(session: Session, history: History) {
    this.#session = session;
    this.#history = history;
  }

  click(cell: Point): void {
    const there = [...this.#session.replica.entities.values()].find(
      (entity) => entity.kind === EntityKind.OBJECT && same(entity.cell, cell),
    );
    attempt(there ? this.#history.perform(new Removal(this.#session, there)) : this.#place(cell));
  }

  #place(cell: Point): Promise<void> {
    const session = this.#session;
    const [id = 0n] = freshIds(session.replica, 1);
    const tags = this.tags.value.split(/[\s,]+/).filter(Boolean);
    const traits = { tags, slots: this.slots.value, solid: this.isSolid.value };
    return this.#history.perform({
      name: `the making of ${tags[0] ?? "object"} ${id}`,
      redo: async () => {
        await session.send([inputs.spawnObject(id, cell, traits)]);
        await session.refreshAll();
      },
      undo: async () => {
        await session.send([inputs.remove(id)]);
        await session.refreshAll();
      },
    });
  }
}
