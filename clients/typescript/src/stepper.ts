import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { type Client as ServiceClient, Code, ConnectError } from "@connectrpc/connect";

import { checkEncodable } from "./encodable.js";
import * as v1 from "./gen/v1.js";
import { type Key, renewing } from "./key.js";
import { Replica } from "./replica.js";
import { persist } from "./retry.js";

export type Input = MessageInitShape<typeof v1.InputSchema>;

export interface StepperOptions {
  /** For how long to try again while the server is out of reach. The default is 30,000. */
  retryForMs?: number;
  /** Told of each failure after which it will try again. */
  onRetry?: (error: ConnectError) => void;
}

export interface StepOptions {
  /** How many ticks to run, up to 1,000. The default is 1. */
  ticks?: number;
  /** Called after each frame. Without it, `changes.events` has the events of all the ticks. */
  onTick?: (replica: Replica) => void;
}

type Frames = ServiceClient<typeof v1.FrameService>;

/** Each has its tick, if that is before the last part's. */
function eventsOf(parts: v1.Frame[]): v1.Event[] {
  const lastTick = parts.at(-1)?.tick;
  return parts.flatMap(({ events, tick }) =>
    tick === lastTick ? events : events.map((event) => ({ ...event, tick })),
  );
}

/** Runs a stepped or paused world a tick at a time, and keeps a replica of it. */
export class Stepper {
  readonly replica = new Replica();
  readonly #frames: Frames;
  readonly #key: Key | undefined;
  readonly #worldId: string;
  readonly #options: StepperOptions;
  #previous: Promise<unknown> = Promise.resolve();

  private constructor(
    frames: Frames,
    key: Key | undefined,
    worldId: string,
    options: StepperOptions,
  ) {
    this.#frames = frames;
    this.#key = key;
    this.#worldId = worldId;
    this.#options = options;
  }

  static async open(
    frames: Frames,
    key: Key | undefined,
    worldId: string,
    options: StepperOptions,
  ): Promise<Stepper> {
    const stepper = new Stepper(frames, key, worldId, options);
    for (const part of await stepper.#retrying(() => stepper.#keyframe()))
      stepper.replica.apply(part);
    return stepper;
  }

  /**
   * Applies the inputs, runs a tick or several, and updates the replica. Calls that overlap run in
   * order. If it throws for want of a server, the step may have run: repeat the same call.
   */
  step(inputs: Input[] = [], options: StepOptions = {}): Promise<v1.Outcome> {
    const outcome = this.#previous.then(() => this.#step(inputs, options));
    this.#previous = outcome.catch(() => undefined);
    return outcome;
  }

  async #step(inputs: Input[], { ticks, onTick }: StepOptions): Promise<v1.Outcome> {
    const request = create(v1.StepRequestSchema, {
      worldId: this.#worldId,
      tick: this.replica.tick + 1n,
      inputs,
      ticks,
    });
    checkEncodable(v1.StepRequestSchema, request);
    const replies = await this.#retrying(() => this.#replies(request));
    let parts = replies.flatMap((reply) => reply.earlierFrames.concat(reply.frame ?? []));
    if (parts.some((part) => part.epoch !== this.replica.epoch)) {
      // The world was restored. A new subscription gets no events, so it takes those of the step.
      const events = eventsOf(parts);
      parts = await this.#retrying(() => this.#keyframe());
      parts = parts.map((part) =>
        part.more ? part : { ...part, keyframe: v1.Keyframe.NEW_EPOCH, events },
      );
    } else if (!onTick) {
      const [last, events] = [parts.at(-1), eventsOf(parts)];
      parts = parts.map((part) => ({ ...part, events: part === last ? events : [] }));
    }
    for (const part of parts) if (this.replica.apply(part)) onTick?.(this.replica);
    return replies[0]?.outcome ?? create(v1.OutcomeSchema);
  }

  async #replies(request: v1.StepRequest): Promise<v1.StepResponse[]> {
    const replies = [];
    do replies.push(await this.#frames.step({ ...request, part: replies.length }));
    while (replies.at(-1)?.frame?.more);
    return replies;
  }

  async #keyframe(): Promise<v1.Frame[]> {
    const call = new AbortController();
    const parts = [];
    try {
      for await (const { kind } of this.#frames.subscribe(
        { worldId: this.#worldId },
        { signal: call.signal },
      )) {
        if (kind.case !== "frame") continue;
        parts.push(kind.value);
        if (!kind.value.more) return parts;
      }
      throw new ConnectError("the server ended the subscription", Code.Unavailable);
    } finally {
      call.abort();
    }
  }

  #retrying<T>(call: () => Promise<T>): Promise<T> {
    const { retryForMs = 30_000, onRetry } = this.#options;
    return persist(() => renewing(this.#key, call), { retryForMs, onRetry });
  }
}
