import { signal } from "@preact/signals";

import { INK } from "../draw/colors.js";
import type { Pen } from "../draw/pen.js";
import { boxAround, cellsOf, contains, levelOf, overlap } from "../map/point.js";
import type { Point, Rect } from "../map/point.js";
import { attempt } from "../notices.js";
import { ask } from "../question.js";
import type { History } from "../world/history.js";
import { freshRunOfIds } from "../world/ids.js";
import type { Session } from "../world/session.js";
import { isIrreplaceable, makingOf, removalOf } from "../world/spawners.js";
import type { Listed } from "../world/spawners.js";
import type { Tool } from "./tool.js";

function blockBetween(corner: Point, opposite: Point): Rect {
  const { x, y, width, height } = boxAround([corner, opposite]);
  return { x, y, z: corner.z, width: width + 1, height: height + 1 };
}

/** Makes a spawner of each two clicks, which are the corners of its area. */
export class SiteMarker implements Tool {
  readonly count = signal(5);
  readonly respawnSeconds = signal(5);
  readonly #corner = signal<Point | undefined>(undefined);
  readonly #session: Session;
  readonly #history: History;
  readonly #loadBrain: () => Promise<string>;

  /** `loadBrain` gives the name of the chosen brain, once the world has it. */
  constructor(session: Session, history: History, loadBrain: () => Promise<string>) {
    this.#session = session;
    this.#history = history;
    this.#loadBrain = loadBrain;
  }

  /** The first one, if it is on the level that is on show. */
  get corner(): Point | undefined {
    const corner = this.#corner.value;
    return corner && levelOf(corner) === this.#session.level.value ? corner : undefined;
  }

  click(cell: Point): void {
    const { corner } = this;
    this.#corner.value = corner ? undefined : cell;
    if (corner) attempt(this.#make(blockBetween(corner, cell)));
  }

  cancel(): void {
    this.#corner.value = undefined;
  }

  async remove(listed: Listed): Promise<void> {
    const removal = removalOf(this.#session, listed);
    if (!isIrreplaceable(listed)) return this.#history.perform(removal);
    const agrees = await ask({
      title: `Remove the spawner ${listed.spawner.name}?`,
      text: "Its NPCs go with it. Its area comes from the map, so this cannot be undone.",
      yes: "Remove",
    });
    if (agrees) await this.#history.inTurn(removal.redo);
  }

  /** The area so far, from its first corner to the cursor. */
  drawTo(pen: Pen, cursor: Point | undefined): void {
    const { corner } = this;
    if (!corner) return;
    const area = blockBetween(corner, cursor ?? corner);
    pen.border(cellsOf(overlap(area, pen.cells)), (cell) => !contains(area, cell), INK.spawner, 2);
  }

  async #make(area: Rect): Promise<void> {
    const [count, respawnSeconds] = [this.count.value, this.respawnSeconds.value];
    const brain = await this.#loadBrain();
    await this.#session.refreshAll();
    const { places, spawners } = this.#session;
    const named = [...places.value, ...spawners.all.value.map(({ spawner }) => spawner)];
    const taken = new Set(named.map(({ name }) => name.toLowerCase()));
    let number = 1;
    while (taken.has(`spawner ${number}`)) number++;
    const spawner = { name: `spawner ${number}`, area, brain, count, respawnSeconds };
    await this.#history.perform(makingOf(this.#session, { ...spawner, firstId: freshRunOfIds() }));
  }
}
