import { create } from "@bufbuild/protobuf";

import * as v1 from "./gen/v1.js";

const ENDS = [v1.EventKind.ACT_SUCCEEDED, v1.EventKind.ACT_FAILED, v1.EventKind.ACT_HALTED];

/** The acts under way, each as the event that started it, with its `tick`. */
export class Acts {
  readonly byEntity = new Map<bigint, v1.Event[]>();

  follow(events: readonly v1.Event[], tick: bigint): void {
    for (const event of events) {
      if (event.kind === v1.EventKind.ACT_STARTED) {
        const own = this.byEntity.get(event.id) ?? [];
        this.byEntity.set(event.id, [...own, { ...event, tick: event.tick || tick }]);
      } else if (ENDS.includes(event.kind)) {
        this.#drop(event.id, ({ name }) => name === event.name);
      }
    }
  }

  /** Takes a keyframe's acts, and gives an inferred event for each end or start that is missing. */
  replace(underWay: readonly v1.Event[]): v1.Event[] {
    const wasHeld = ({ id, name, tick }: v1.Event) =>
      this.#drop(id, (held) => held.name === name && held.tick === tick);
    const starts = underWay.flatMap((act) => (wasHeld(act) ? [] : { ...act, inferred: true }));
    const ends = [...this.byEntity.values()]
      .flat()
      .sort((a, b) => Number(a.id - b.id))
      .map(({ id, cell, name }) =>
        create(v1.EventSchema, { id, kind: v1.EventKind.ACT_HALTED, cell, name, inferred: true }),
      );
    this.byEntity.clear();
    this.follow(underWay, 0n);
    return [...ends, ...starts];
  }

  /** Drops the entity's oldest act that matches, and says whether there was one. */
  #drop(id: bigint, matches: (act: v1.Event) => boolean): boolean {
    const own = this.byEntity.get(id) ?? [];
    const index = own.findIndex(matches);
    if (index < 0) return false;
    own.splice(index, 1);
    if (own.length === 0) this.byEntity.delete(id);
    return true;
  }
}
