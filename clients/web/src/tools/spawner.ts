import type { Input } from "@prowl/client";
import { signal } from "@preact/signals";
import type { ReadonlySignal } from "@preact/signals";

import { loadBrain } from "../brain/loading.js";
import type { Pen } from "../draw/pen.js";
import type { Point } from "../map/point.js";
import { attempt, notify } from "../notices.js";
import type { History } from "../world/history.js";
import { freshIds } from "../world/ids.js";
import { SHIPPED_BRAINS, shippedFile } from "../world/shipped.js";
import type { Session } from "../world/session.js";
import { ObjectPlacer } from "./objects.js";
import { SiteMarker } from "./sites.js";
import type { Tool } from "./tool.js";

export const SPAWN_KINDS = ["NPCs", "Objects", "Spawners"] as const;

/** Adds NPCs, with one of the world's brains or a shipped one, or else objects or spawners. */
export class Spawner implements Tool {
  readonly kind = signal<(typeof SPAWN_KINDS)[number]>("NPCs");
  readonly count = signal(1);
  readonly placer: ObjectPlacer;
  readonly marker: SiteMarker;
  readonly #brain = signal<string | undefined>(undefined);
  readonly #session: Session;
  readonly #cursor: ReadonlySignal<Point | undefined>;

  constructor(session: Session, history: History, cursor: ReadonlySignal<Point | undefined>) {
    this.#session = session;
    this.#cursor = cursor;
    this.placer = new ObjectPlacer(session, history);
    this.marker = new SiteMarker(session, history, () => this.#loadBrain());
  }

  get loaded(): string[] {
    return this.#session.world.value?.brains ?? [];
  }

  /** The shipped brains that the world does not have yet. */
  get spare(): string[] {
    return SHIPPED_BRAINS.filter((name) => !this.loaded.includes(name));
  }

  get brain(): string {
    return this.#brain.value ?? this.loaded[0] ?? "lion";
  }

  set brain(name: string) {
    this.#brain.value = name;
  }

  click(cell: Point): void {
    if (this.kind.value === "NPCs") attempt(this.#spawn(cell));
    else (this.kind.value === "Objects" ? this.placer : this.marker).click(cell);
  }

  /** With nothing to give up, Escape puts the tool away. */
  get cancel(): (() => void) | undefined {
    return this.marker.corner && (() => this.marker.cancel());
  }

  draw(pen: Pen): void {
    if (this.kind.value === "Spawners" && this.marker.corner)
      this.marker.drawTo(pen, this.#cursor.value);
  }

  async #loadBrain(): Promise<string> {
    const { brain } = this;
    if (!this.loaded.includes(brain))
      await loadBrain(this.#session, shippedFile(`brains/${brain}.yaml`));
    return brain;
  }

  async #spawn(near: Point): Promise<void> {
    const session = this.#session;
    const { client, worldId, replica } = session;
    const brain = await this.#loadBrain();
    const cells =
      session.board.value?.freeCells(near, this.count.value, replica.entities.values()) ?? [];
    const inputs = freshIds(replica, cells.length).map((id, index): Input => ({
      kind: {
        case: "spawn",
        value: { id, brain, at: { case: "cell", value: cells[index] ?? near } },
      },
    }));
    const { outcome } = await client.worlds.sendInputs({ worldId, inputs });
    const refused = outcome?.rejections ?? [];
    const made = cells.length - refused.length;
    if (made < this.count.value) {
      const reason = refused[0]?.error?.message ?? "there is no more free ground near there";
      notify(made > 0 ? "news" : "error", `Spawned ${made} of ${this.count.value}: ${reason}`);
    }
    await session.refresh();
  }
}
