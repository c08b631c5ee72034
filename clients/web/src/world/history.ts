import { effect, signal } from "@preact/signals";

import { notify } from "../notices.js";
import { isOutage } from "./outage.js";
import type { Session } from "./session.js";

const MOST_KEPT = 100;

/** Something that the user did to the world. */
export interface Change {
  /** As it follows "Undo", such as "the stroke". */
  name: string;
  undo: () => Promise<void>;
  redo: () => Promise<void>;
}

/** The user's changes to one world, which are forgotten when another world takes its id. */
export class History {
  readonly done = signal<readonly Change[]>([]);
  readonly undone = signal<readonly Change[]>([]);
  readonly #session: Session;
  #latest: Promise<unknown> = Promise.resolve();

  constructor(session: Session) {
    this.#session = session;
    const stop = effect(() => {
      if (session.remakes.value === 0) return;
      if (this.done.peek().length + this.undone.peek().length > 0)
        notify("news", "This is a new world, so the changes to the old one cannot be undone.");
      this.done.value = this.undone.value = [];
    });
    session.closed.addEventListener("abort", stop);
  }

  /** Runs work after all that was asked for earlier, unless the world is another one by then. */
  inTurn(work: () => Promise<void>): Promise<void> {
    const remakes = this.#session.remakes.peek();
    const turn = this.#latest.then(() =>
      remakes === this.#session.remakes.peek() ? work() : undefined,
    );
    this.#latest = turn.catch(() => undefined);
    return turn;
  }

  /** For a change that has just been made. */
  record(change: Change): void {
    this.done.value = [...this.done.value, change].slice(-MOST_KEPT);
    this.undone.value = [];
  }

  perform(change: Change): Promise<void> {
    return this.inTurn(async () => {
      await change.redo();
      this.record(change);
    });
  }

  undo(): Promise<void> {
    return this.#travel("undo", this.done, this.undone);
  }

  redo(): Promise<void> {
    return this.#travel("redo", this.undone, this.done);
  }

  /** A change that meets an outage stays where it is. One that the world refuses is dropped. */
  async #travel(way: "undo" | "redo", from: History["done"], to: History["done"]): Promise<void> {
    this.#session.checkReachable();
    await this.inTurn(async () => {
      // The world may have been made anew since the last poll.
      await this.#session.refresh();
      this.#session.checkReachable();
      const change = from.value.at(-1);
      if (!change) return;
      const drop = (): unknown => (from.value = from.value.filter((each) => each !== change));
      try {
        await change[way]();
      } catch (error) {
        if (!isOutage(error)) drop();
        throw error;
      }
      if (!from.value.includes(change)) return;
      drop();
      to.value = [...to.value, change];
    });
  }
}
