import {
  type CallOptions,
  type Client as ServiceClient,
  type ConnectError,
  createClient,
  type Transport,
} from "@connectrpc/connect";

import * as v1 from "./gen/v1.js";
import { type Key, renewing, withKey } from "./key.js";
import { findPath, findPaths, type FindPathsOptions, type Path, type PathQuery } from "./paths.js";
import { Stepper, type StepperOptions } from "./stepper.js";
import { type FollowOptions, Subscription } from "./subscription.js";

/** Prowl's API over any transport. Its calls fail with a `ConnectError`. */
export class BaseClient {
  readonly worlds: ServiceClient<typeof v1.WorldService>;
  readonly frames: ServiceClient<typeof v1.FrameService>;
  readonly paths: ServiceClient<typeof v1.PathService>;
  readonly archives: ServiceClient<typeof v1.ArchiveService>;
  readonly #key: Key | undefined;

  constructor(transport: Transport, key: Key | undefined) {
    const signed = withKey(transport, key);
    this.worlds = createClient(v1.WorldService, signed);
    this.frames = createClient(v1.FrameService, signed);
    this.paths = createClient(v1.PathService, signed);
    this.archives = createClient(v1.ArchiveService, signed);
    this.#key = key;
  }

  /**
   * Follows a world, for a `for await` loop. It resumes by itself after a lost connection, a
   * restart of the server or an expired token. Any other error ends the loop.
   */
  follow(worldId: string, options: FollowOptions = {}): Subscription {
    return new Subscription(this, this.#key, worldId, options);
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
    return renewing(this.#key, () => findPaths(this.paths, worldId, queries, options));
  }
}
