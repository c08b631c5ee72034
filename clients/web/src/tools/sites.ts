import { signal } from "@preact/signals";

import { INK } from "../draw/colors.js";
import type { Pen } from "../draw/pen.js";
import { boxAround, cellsOf, contains, levelOf, overlap } from "../map/point.js";
import type { Point, Rect } from "../map/point.js";
import { attempt } from "../notices.js";
import type { History } from "../world/history.js";
import { freshRunOfIds } from "../world/ids.js";
import type { Session } from "../world/session.js";
import { makingOf, removalOf, spawnersAmong } from "../world/spawners.js";
import type { SpawnerSite } from "../world/spawners.js";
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

  get sites(): SpawnerSite[] {
    return spawnersAmong(this.#session.places.value);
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

  remove(site: SpawnerSite): Promise<void> {
    return this.#history.perform(removalOf(this.#session, site));
  }

  /** The area so far, from its first corner to the cursor. */
  drawTo(pen: Pen, cursor: Point | undefined): void {
    const { corner } = this;
    if (!corner) return;
    const area = blockBetween(corner, cursor ?? corner);
    pen.border(cellsOf(overlap(area, pen.cells)), (cell) => !contains(area, cell), INK.spawner, 2);
  }

  async #make(area: Rect): Promise<void> {
    const [count, respawn] = [this.count.value, `${this.respawnSeconds.value}s`];
    const brain = await this.#loadBrain();
    await this.#session.refreshAll();
    const taken = new Set(this.#session.places.value.map(({ name }) => name.toLowerCase()));
    let number = 1;
    while (taken.has(`spawner ${number}`)) number++;
    const site = { name: `spawner ${number}`, area: [area], brain, count, respawn };
    await this.#history.perform(makingOf(this.#session, { ...site, firstId: freshRunOfIds() }));
  }
}
