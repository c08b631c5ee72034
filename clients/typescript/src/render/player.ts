import { create } from "@bufbuild/protobuf";
import { type Client as ServiceClient, Code, ConnectError } from "@connectrpc/connect";

import { checkEncodable } from "../encodable.js";
import type { Point } from "../entity.js";
import * as v1 from "../gen/v1.js";
import { type Cell, located } from "../grid.js";
import { movePlayer } from "../inputs.js";
import { isOpenTo, type Mover, stepBetween } from "../steps.js";
import type { Predictor } from "./predictor.js";

/** What a player's token allows. */
const MOST_IN_BATCH = 64;
const TIMEOUT_MS = 5000;

/** These serve `tryStep`. */
export interface PlayerOptions {
  /** In cells per second, as in its spawn. The default is 5. */
  speed?: number;
  /** As in its spawn. A token is not told its `tags` and `faction`, so give those here. */
  mover?: Mover;
  /** Called when a step is refused or lost. */
  onCorrected?: (error: ConnectError) => void;
}

interface Unsent {
  readonly input: v1.Input;
  readonly answer: (result: bigint | ConnectError) => void;
}

/** The user's own player. Its moves are shown at once, and sent to the server in order. */
export class Player {
  /** In cells per second. Change it when the game hastes or slows the player. */
  speed: number;
  mover: Mover;
  readonly #onCorrected: PlayerOptions["onCorrected"];
  readonly #worlds: ServiceClient<typeof v1.WorldService>;
  readonly #worldId: string;
  readonly #predictor: Predictor;
  readonly #unsent: Unsent[] = [];
  #isSending = false;
  /** A link is drawn as a jump, but takes its time all the same. */
  #busyUntil = -Infinity;

  constructor(
    worlds: ServiceClient<typeof v1.WorldService>,
    worldId: string,
    predictor: Predictor,
    { speed = 5, mover = {}, onCorrected }: PlayerOptions = {},
  ) {
    this.speed = speed;
    this.mover = mover;
    this.#onCorrected = onCorrected;
    this.#worlds = worlds;
    this.#worldId = worldId;
    this.#predictor = predictor;
  }

  /** The cell or position from which its next move starts, once the replica has the player. */
  get at(): Point | undefined {
    return this.#predictor.at;
  }

  /** When the move on show ends, by `performance.now()`. */
  get freeAt(): number {
    return this.#predictor.freeAt;
  }

  /** Whether it is in the world, has finished its move, and is not too far ahead of the server. */
  get isReady(): boolean {
    return this.#predictor.isReady() && performance.now() >= this.#busyUntil;
  }

  /**
   * Begins a step to a neighbouring cell or through a link, if it is ready and the grid allows that.
   * You can call it for every picture in which a key is held.
   */
  tryStep(to: Cell): boolean {
    if (!(this.speed > 0)) throw new RangeError(`speed is ${this.speed}, and must be more than 0`);
    const { at, entity, grid, tickRate } = this.#predictor;
    if (!at || !entity || !this.isReady) return false;
    if (!grid) throw new Error("a step needs the grid; do not set omitGrid");

    const { tags, faction } = entity.faction ? entity : this.mover;
    // If it cannot know which links are open to it, it tries, and the server decides.
    const isKnown = tags !== undefined || faction !== undefined;
    const mayTake = (link: v1.Link) => !isKnown || isOpenTo(link, { tags, faction });
    const from = located(Math.floor(at.x), Math.floor(at.y), at.z);
    const step = stepBetween(grid, from, to, this.mover, mayTake);
    if (!step) return false;

    const seconds = step.cost / this.speed;
    if (step.isJump) this.#busyUntil = performance.now() + seconds * 1000;
    const end = entity.position ? located(to.x + 0.5, to.y + 0.5, to.z) : to;
    const ticks = step.isJump ? 0 : Math.max(Math.ceil(seconds * tickRate - 0.01), 1);
    void this.moveTo(end, ticks).then((error) => error && this.#onCorrected?.(error));
    return true;
  }

  /**
   * Moves it to a cell, or in a continuous world to a position, over so many ticks. If the move is
   * refused or lost, the player goes back, and the promise gives the reason. It never rejects.
   */
  moveTo(to: Point, ticks: number): Promise<ConnectError | undefined> {
    const { id, entity } = this.#predictor;
    if (!entity) {
      return Promise.resolve(new ConnectError(`the replica has no entity ${id}`, Code.NotFound));
    }
    const input = create(
      v1.InputSchema,
      movePlayer(id, entity.position ? { position: to } : to, { ticks }),
    );
    try {
      checkEncodable(v1.InputSchema, input);
    } catch (error) {
      return Promise.resolve(ConnectError.from(error));
    }
    const settle = this.#predictor.move(to, ticks);
    return new Promise((resolve) => {
      const answer = (result: bigint | ConnectError) => {
        const isAccepted = typeof result === "bigint";
        settle(isAccepted ? result : undefined);
        resolve(isAccepted ? undefined : result);
      };
      this.#unsent.push({ input, answer });
      if (!this.#isSending) void this.#send();
    });
  }

  /** One call at a time, since two could overtake each other. */
  async #send(): Promise<void> {
    this.#isSending = true;
    while (this.#unsent.length > 0) {
      const batch = this.#unsent.splice(0, MOST_IN_BATCH);
      const results = await this.#resultsOf(batch.map(({ input }) => input));
      results.forEach((result, index) => batch[index]?.answer(result));
      // The moves that wait began where the refused one would have ended.
      const refusal = results.find((result) => result instanceof ConnectError);
      if (refusal) for (const { answer } of this.#unsent.splice(0)) answer(refusal);
    }
    this.#isSending = false;
  }

  async #resultsOf(inputs: v1.Input[]): Promise<(bigint | ConnectError)[]> {
    try {
      const { outcome = create(v1.OutcomeSchema) } = await this.#worlds.sendInputs(
        { worldId: this.#worldId, inputs },
        { timeoutMs: TIMEOUT_MS },
      );
      return inputs.map((_, i) => {
        const error = outcome.rejections.find(({ index }) => index === i)?.error;
        return error ? new ConnectError(error.message, error.code) : outcome.tick;
      });
    } catch (error) {
      return inputs.map(() => ConnectError.from(error));
    }
  }
}
