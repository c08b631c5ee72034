import {
  type CallOptions,
  type Client as ServiceClient,
  type ConnectError,
  createClient,
  type Transport,
} from "@connectrpc/connect";

import * as v1 from "./gen/v1.js";
import type { Cell } from "./grid.js";
import { fieldOfView, type Place, places, sees } from "./ground.js";
import { type Key, renewing, withKey } from "./key.js";
import { findPath, findPaths, type FindPathsOptions, type Path, type PathQuery } from "./paths.js";
import { type Patience, withPatience } from "./patience.js";
import type { Motion } from "./render/motion.js";
import { Player, type PlayerOptions } from "./render/player.js";
import { Stepper, type StepperOptions } from "./stepper.js";
import { type FollowOptions, Subscription } from "./subscription.js";

export interface BaseOptions extends Patience {
  key?: Key;
}

/** Prowl's API over any transport. Its calls fail with a `ConnectError`. */
export class BaseClient {
  readonly worlds: ServiceClient<typeof v1.WorldService>;
  readonly frames: ServiceClient<typeof v1.FrameService>;
  readonly paths: ServiceClient<typeof v1.PathService>;
  readonly archives: ServiceClient<typeof v1.ArchiveService>;
  readonly debug: ServiceClient<typeof v1.DebugService>;
  readonly #key: Key | undefined;
  readonly #timeoutMs: number | undefined;
  /** For a player's moves, which are stale by the time that a retry would send them. */
  readonly #impatientWorlds: ServiceClient<typeof v1.WorldService>;

  constructor(transport: Transport, { key, timeoutMs, retryForMs }: BaseOptions) {
    const keyed = withKey(transport, key);
    const signed = withPatience(keyed, { timeoutMs, retryForMs });
    this.#impatientWorlds = createClient(v1.WorldService, keyed);
    this.#timeoutMs = timeoutMs;
    this.worlds = createClient(v1.WorldService, signed);
    this.frames = createClient(v1.FrameService, signed);
    this.paths = createClient(v1.PathService, signed);
    this.archives = createClient(v1.ArchiveService, signed);
    this.debug = createClient(v1.DebugService, signed);
    this.#key = key;
  }

  /**
   * Follows a world, for a `for await` loop. It resumes by itself after a lost connection, a
   * restart of the server or an expired token. Any other error ends the loop.
   */
  follow(worldId: string, options: FollowOptions = {}): Subscription {
    return new Subscription(this, this.#key, worldId, options);
  }

  /** The user's own player, whose moves `motion` shows before the server has confirmed them. */
  player(worldId: string, id: bigint, motion: Motion, options: PlayerOptions = {}): Player {
    return new Player(this.#impatientWorlds, worldId, motion.predict(id), options);
  }

  /** Takes charge of the ticks of a stepped or paused world. */
  stepper(worldId: string, options: StepperOptions = {}): Promise<Stepper> {
    return Stepper.open(this.frames, this.#key, worldId, options);
  }

  /** "No path" is an answer, with a `status` that says why. */
  findPath(worldId: string, query: PathQuery, options?: CallOptions): Promise<Path> {
    return findPath(this.paths, worldId, query, options);
  }

  /** Answers any number of queries, in order. A bad one has its error in place of a path. */
  findPaths(
    worldId: string,
    queries: readonly PathQuery[],
    options: FindPathsOptions = {},
  ): Promise<(Path | ConnectError)[]> {
    const timed = { timeoutMs: this.#timeoutMs, ...options };
    return renewing(this.#key, () => findPaths(this.paths, worldId, queries, timed));
  }

  /** All that the map's author named, in the map's order. */
  places(worldId: string, options?: CallOptions): Promise<Place[]> {
    return places(this.worlds, worldId, options);
  }

  /** Whether two cells have a line of sight. */
  sees(worldId: string, from: Cell, to: Cell, options?: CallOptions): Promise<boolean> {
    return sees(this.paths, worldId, from, to, options);
  }

  /** The cells within `range` steps to which `from` has a line of sight. */
  fieldOfView(worldId: string, from: Cell, range: number, options?: CallOptions): Promise<Cell[]> {
    return fieldOfView(this.paths, worldId, from, range, options);
  }
}
