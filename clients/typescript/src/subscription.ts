import { create } from "@bufbuild/protobuf";
import { type Client as ServiceClient, Code, ConnectError } from "@connectrpc/connect";

import { checkEncodable } from "./encodable.js";
import * as v1 from "./gen/v1.js";
import type { Rect } from "./grid.js";
import { isRenewable, type Key } from "./key.js";
import { Replica } from "./replica.js";
import { backOff, hasCode, isOutage } from "./retry.js";

/** A block of cells, or those within some steps of an entity. */
export type Area = Rect | { readonly entityId: bigint; readonly radius: number };

export interface FollowOptions {
  /** Follow only the entities here. */
  area?: Area;
  /** Leave out the grid and its edits. */
  omitGrid?: boolean;
  /** Ends the loop, without an error. */
  signal?: AbortSignal;
  /**
   * Told of each failure after which it will try again. Without it, a server that has never
   * answered is an error, so that a wrong address does not hang.
   */
  onReconnecting?: (error: ConnectError) => void;
  /** Told when the server answers again. A world that is not ticking may send no frame then. */
  onReconnected?: () => void;
}

export interface Services {
  readonly worlds: ServiceClient<typeof v1.WorldService>;
  readonly frames: ServiceClient<typeof v1.FrameService>;
}

/** A world that is followed. A loop over it gets the same replica after each whole tick. */
export class Subscription implements AsyncIterable<Replica> {
  readonly replica = new Replica();
  readonly #services: Services;
  readonly #key: Key | undefined;
  readonly #worldId: string;
  readonly #options: FollowOptions;
  #area: Area | undefined;
  /** The server's name for the open stream, if that has an area. */
  #id: string | undefined;
  #answered = false;
  #looping = false;

  constructor(services: Services, key: Key | undefined, worldId: string, options: FollowOptions) {
    this.#services = services;
    this.#key = key;
    this.#worldId = worldId;
    this.#options = options;
    this.#area = options.area;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Replica, void> {
    if (this.#looping)
      throw new ConnectError("another loop has this subscription", Code.FailedPrecondition);
    this.#looping = true;
    try {
      yield* this.#resuming();
    } finally {
      this.#looping = false;
    }
  }

  /** Moves the area, from the next frame on. While there is no connection, from when it is back. */
  async moveArea(area: Area): Promise<void> {
    if (!this.#area && !this.replica.area) {
      throw new ConnectError(
        "it follows the whole world; give `follow` an area",
        Code.FailedPrecondition,
      );
    }
    const before = this.#area;
    this.#area = area;
    try {
      await this.#sendArea(area);
    } catch (error) {
      if (this.#area === area) this.#area = before;
      throw error;
    }
  }

  async *#resuming(): AsyncGenerator<Replica, void> {
    const { signal, onReconnecting, onReconnected } = this.#options;
    let failures = 0;
    while (!signal?.aborted) {
      let probing = failures > 0;
      try {
        if (probing) {
          await this.#services.worlds.getWorld({ worldId: this.#worldId }, { signal });
          probing = false;
          onReconnected?.();
        }
        for await (const replica of this.#stream()) {
          failures = 0;
          yield replica;
        }
      } catch (error) {
        if (signal?.aborted) return;
        if (!this.#mayPass(error, probing)) throw error;
        onReconnecting?.(ConnectError.from(error));
        await backOff(failures++, signal);
      }
    }
  }

  #mayPass(error: unknown, probing: boolean): boolean {
    if (isOutage(error)) return this.#answered || this.#options.onReconnecting !== undefined;
    // The server counts a lost stream against the caller's limits until it notices the loss.
    if (hasCode(error, Code.ResourceExhausted)) return this.replica.epoch !== "";
    // The probe has already tried a new key, so if that is refused too, it is for good.
    return !probing && isRenewable(this.#key, error);
  }

  async *#stream(): AsyncGenerator<Replica, never> {
    const { signal, omitGrid } = this.#options;
    const asked = this.#area;
    const request = {
      worldId: this.#worldId,
      resume: this.replica.resume(),
      omitGrid,
      area: asked && packArea(asked),
    };
    const call = new AbortController();
    const cancel = () => call.abort();
    signal?.addEventListener("abort", cancel);
    try {
      signal?.throwIfAborted();
      for await (const { kind } of this.#services.frames.subscribe(request, {
        signal: call.signal,
      })) {
        signal?.throwIfAborted();
        this.#answered = true;
        if (kind.case === "frame" && this.replica.apply(kind.value)) yield this.replica;
        if (kind.case === "subscriptionId") {
          this.#id = kind.value;
          if (this.#area && this.#area !== asked) await this.#sendArea(this.#area);
        }
      }
      throw new ConnectError("the server ended the subscription", Code.Unavailable);
    } finally {
      this.#id = undefined;
      signal?.removeEventListener("abort", cancel);
      cancel();
    }
  }

  async #sendArea(area: Area): Promise<void> {
    if (this.#id === undefined) return;
    const moves = [{ subscriptionId: this.#id, area: packArea(area) }];
    try {
      const { rejections } = await this.#services.frames.moveAreas({
        worldId: this.#worldId,
        moves,
      });
      const refusal = rejections[0]?.error;
      if (refusal) throw new ConnectError(refusal.message, refusal.code);
    } catch (error) {
      // Either way the stream is over, and the next one asks for the new area.
      if (!isOutage(error) && !hasCode(error, Code.NotFound)) throw error;
    }
  }
}

function packArea(area: Area): v1.Area {
  const packed = create(v1.AreaSchema, {
    shape: "entityId" in area ? { case: "around", value: area } : { case: "rect", value: area },
  });
  checkEncodable(v1.AreaSchema, packed);
  return packed;
}
