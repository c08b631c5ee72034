import { Code, ConnectError, Replica } from "@prowl/client";
import type { Changes, Client, Input, Place, Subscription } from "@prowl/client";
import { Clock, EntityKind, Stagger, Topology } from "@prowl/client/v1";
import type { Entity, GridEdit, Outcome, World } from "@prowl/client/v1";
import { batch, computed, signal } from "@preact/signals";

import { Thumbnails } from "../draw/thumbnails.js";
import { Board } from "../map/board.js";
import type { Camera, Shot } from "../map/camera.js";
import { Layout } from "../map/layout.js";
import { boxAround, contains, grown, levelOf, middleOf, same } from "../map/point.js";
import type { Point, Rect } from "../map/point.js";
import { dismissOutages, notify } from "../notices.js";
import { roleIn } from "./access.js";
import type { Role } from "./access.js";
import { DrawingClock } from "./clock.js";
import { affordableCells, areaToFollow, isCrowded } from "./crowd.js";
import { hasCode, isOutage, PATIENCE, watched } from "./outage.js";
import { coalesced, repeat } from "./repeat.js";
import { SpawnerList } from "./spawners.js";

const POLL_MS = 1000;
const GLANCE_MS = 200;
/** In a world that stands still with no more entities than this, each poll compares them all. */
const MOST_COMPARED = 2000;
const TICK_TIMES_KEPT = 80;

interface Following {
  subscription: Subscription;
  stop: AbortController;
  area: Rect | undefined;
  /** The world when it began. */
  since: World;
}

function touchesEntities(changes: Changes): boolean {
  const { keyframe, left, outOfArea, entered, moved, decided, updated, stopped } = changes;
  const lists = [left, outOfArea, entered, moved, decided, updated, stopped];
  return keyframe !== undefined || lists.some((entities) => entities.length > 0);
}

/** One world, kept up to date for as long as it is on show. */
export class Session {
  readonly world = signal<World | undefined>(undefined);
  readonly role = signal<Role | undefined>(undefined);
  readonly places = signal<readonly Place[]>([]);
  readonly spawners: SpawnerList;
  /** The `z` of the level on show. */
  readonly level = signal(0);
  /** That level. A new one comes with each change to the grid. */
  readonly board = signal<Board | undefined>(undefined);
  /** Counts the times that another world has taken this one's id. */
  readonly remakes = signal(0);
  readonly thumbnails = new Thumbnails();
  /** Counts the changes to the replica. */
  readonly frames = signal(0);
  /** Counts those of them that can be seen on the map. */
  readonly visibleFrames = signal(0);
  /** Follows `frames` a few times a second, which is enough for text. */
  readonly glances = signal(0);
  readonly clock = new DrawingClock(() => this.board.peek());
  /** Of the latest ticks that the timer ran, in milliseconds. */
  readonly tickTimes: number[] = [];
  replica = new Replica();

  readonly #callFailure = signal<ConnectError | undefined>(undefined);
  readonly #streamFailure = signal<ConnectError | undefined>(undefined);
  readonly failure = computed(() => this.#callFailure.value ?? this.#streamFailure.value);
  readonly canEdit = computed(() => this.role.value?.name === "editor");

  #following: Following | undefined;
  /** The user's edits that are on show, but that no frame has brought yet. */
  #earlyEdits: { revision: bigint; edit: GridEdit }[] = [];
  /** Whether the server has been out of reach since it last described the world. */
  #wasCutOff = false;
  #placesVersion = 0n;
  #shownArea: Rect | undefined;
  /** How the user left the view of each other level. */
  readonly #shots = new Map<number, Shot | undefined>();
  #layout = new Layout(Topology.SQUARE, Stagger.UNSPECIFIED);

  constructor(
    readonly client: Client,
    readonly worldId: string,
    readonly camera: Camera,
    readonly closed: AbortSignal,
  ) {
    this.spawners = new SpawnerList(this);
    repeat(POLL_MS, closed, this.refresh);
    repeat(GLANCE_MS, closed, async () => {
      this.glances.value = this.frames.peek();
      await this.#followCamera().catch((error: unknown) => this.#fail(error));
    });
    closed.addEventListener("abort", () => this.#unfollow());
  }

  /** Asks for the world's settings and counts, and follows it if nothing does yet. */
  readonly refresh = coalesced(async () => {
    try {
      const call = this.client.worlds.getWorld({ worldId: this.worldId }, PATIENCE);
      const { world } = await watched(call, (silence) => this.#fail(silence));
      if (world && !this.closed.aborted) await this.#take(world);
      this.#callFailure.value = undefined;
      dismissOutages();
    } catch (error) {
      // The stream's connection may be as dead as the call's, and would never say so.
      if (hasCode(error, Code.DeadlineExceeded)) this.#unfollow();
      this.#fail(error);
    }
  });

  /** After a change to objects, places or spawners, of which a world that stands still would not tell. */
  async refreshAll(): Promise<void> {
    await Promise.all([this.#readPlaces(), this.spawners.read()]);
    if (!this.isTicking) this.#unfollow();
    await this.refresh();
  }

  /** Does nothing if the world has no such level. */
  showLevel(z: number): void {
    const world = this.world.peek();
    const bounds = world?.levels[z]?.bounds;
    if (!bounds || z === this.level.peek()) return;
    batch(() => {
      this.#shots.set(this.level.peek(), this.camera.chosen.peek());
      this.camera.chosen.value = this.#shots.get(z);
      this.level.value = z;
      this.board.value = this.board.peek()?.on(z);
      this.#frame(world, bounds);
    });
  }

  /** Goes to its level, and brings it into view. A view that was zoomed stays so. */
  showCell(cell: Point): void {
    const [shot, z] = [this.camera.chosen.peek(), this.level.peek()];
    batch(() => {
      this.showLevel(levelOf(cell));
      const spot = this.#layout.center(cell);
      if (shot && z !== this.level.peek()) this.camera.lookAt(spot, shot.scale);
      else this.camera.keepInView(spot);
    });
  }

  /** For a component, which then renders again at each glance. */
  glance(): { replica: Replica; world: World | undefined; count: number } {
    return { replica: this.replica, world: this.world.value, count: this.glances.value };
  }

  get isTicking(): boolean {
    const world = this.world.value;
    return world !== undefined && world.clock !== Clock.STEPPED && !world.paused;
  }

  /** Throws why the latest poll failed, if it did. */
  checkReachable(): void {
    const failure = this.#callFailure.peek();
    if (failure) throw failure;
  }

  /** Throws if the world refuses any of them. */
  async send(inputs: Input[]): Promise<Outcome | undefined> {
    const { outcome } = await this.client.worlds.sendInputs({ worldId: this.worldId, inputs });
    const refusal = outcome?.rejections[0]?.error;
    if (refusal) throw new ConnectError(refusal.message, refusal.code);
    for (const warning of outcome?.warnings ?? []) notify("warning", warning);
    return outcome;
  }

  /** Shows the edit as soon as it is made, since a world that is not ticking sends no frame. */
  async edit(edit: GridEdit): Promise<void> {
    const { revision } = await this.client.worlds.editGrid({ worldId: this.worldId, edit });
    if (revision <= this.replica.revision) return;
    this.#earlyEdits.push({ revision, edit });
    this.replica.grid?.apply(edit);
    this.#showGrid([edit]);
  }

  async update(settings: { paused?: boolean; timeScale?: number }): Promise<void> {
    await this.client.worlds.updateWorld({ worldId: this.worldId, ...settings });
    await this.refresh();
  }

  async step(): Promise<void> {
    if (this.isTicking) await this.update({ paused: true });
    await this.client.frames.step({ worldId: this.worldId });
  }

  async #take(world: World): Promise<void> {
    const { bounds, geometry, fault } = world;
    if (!bounds || !geometry) throw new ConnectError(fault?.message ?? "", Code.DataLoss);
    if (world.epoch !== this.world.peek()?.epoch) {
      this.#unfollow();
      this.#earlyEdits = [];
      if (this.#isRemade(world)) this.#forgetWorld();
      this.role.value = await roleIn(this.client, this.worldId);
      this.#layout = new Layout(geometry.topology, geometry.stagger);
      if (!world.levels[this.level.peek()]) this.level.value = 0;
      this.#frame(world, this.#boundsIn(world) ?? bounds);
    }
    if (world.places > 0 || this.#placesVersion !== 0n) await this.#readPlaces();
    this.world.value = world;
    this.#wasCutOff = false;
    if (
      !this.#following ||
      this.#isStale(this.#following, world) ||
      (await this.#haveNpcsChanged(world))
    )
      this.#follow(world);
  }

  #boundsIn({ levels, bounds }: World): Rect | undefined {
    return levels[this.level.peek()]?.bounds ?? bounds;
  }

  /** A world that stands still sends no frame to say that they have changed, so this asks. */
  readonly #readPlaces = coalesced(async () => {
    const { client, worldId } = this;
    const { version } = await client.worlds.listPlaces({ worldId, pageSize: 1 }, PATIENCE);
    if (version === this.#placesVersion) return;
    this.places.value = await client.places(worldId, PATIENCE);
    this.#placesVersion = version;
  });

  /** A crash also starts an epoch, but it comes with an outage, and the world keeps its edits. */
  #isRemade(world: World): boolean {
    const before = this.world.peek();
    if (!before) return false;
    const hasEdits = world.revision > 1n && world.revision >= before.revision;
    const isAlike =
      JSON.stringify(world.bounds) === JSON.stringify(before.bounds) && world.seed === before.seed;
    return !(this.#wasCutOff && hasEdits && isAlike);
  }

  #forgetWorld(): void {
    batch(() => {
      this.replica = new Replica();
      this.board.value = undefined;
      this.#shots.clear();
      this.remakes.value++;
    });
  }

  /** Whether someone has moved an NPC, changed its brain, or made or removed an object, with no tick since. */
  async #haveNpcsChanged({ tick, npcs, players }: World): Promise<boolean> {
    const isStill = (): boolean =>
      !this.isTicking && this.replica.tick === tick && !this.replica.area;
    if (!isStill() || !this.replica.grid || this.role.peek()?.name === "player") return false;
    if (Math.max(npcs + players, this.replica.entities.size) > MOST_COMPARED) return false;
    const listed = await this.client.worlds.listEntities({ worldId: this.worldId }, PATIENCE);
    const differs = ({ id, kind, cell, decision, facing }: Entity): boolean => {
      const shown = this.replica.entities.get(id);
      if (kind === EntityKind.PLAYER || !cell) return false;
      return (
        !shown ||
        !same(shown.cell, cell) ||
        shown.facing !== facing ||
        shown.brain !== (decision?.brain ?? "") ||
        shown.action !== (decision?.action ?? "")
      );
    };
    const isWhole = listed.nextPageToken === "";
    const isRecounted = isWhole && listed.entities.length !== this.replica.entities.size;
    return isStill() && listed.tick === tick && (isRecounted || listed.entities.some(differs));
  }

  /** Unless the camera is on this map already, shows all of it, or as much as can be followed. */
  #frame(world: World, bounds: Rect): void {
    const extent = boxAround(this.#layout.outline(bounds));
    this.camera.extent.value = extent;
    const chosen = this.camera.chosen.peek();
    if (chosen && contains(grown(extent, 1), chosen.center)) return;
    this.camera.fit();
    if (!isCrowded(world)) return;
    const { width, height } = this.camera.view;
    const scale = Math.sqrt((width * height) / affordableCells(world, bounds));
    this.camera.lookAt(middleOf(extent), scale * 1.05);
  }

  /** Changes between ticks come in no frame, so in a world that stands still only a keyframe shows them. */
  #isStale({ since, area }: Following, world: World): boolean {
    if (isCrowded(world) !== (area !== undefined)) return true;
    const { tick, revision, entities } = this.replica;
    if (this.isTicking || world.tick !== tick) return false;
    const count = world.npcs + world.players;
    const isRecounted = count !== since.npcs + since.players || tick !== since.tick;
    const isCounted = ({ kind }: { kind: EntityKind }): boolean => kind !== EntityKind.OBJECT;
    return (
      (world.revision > revision && world.revision !== since.revision) ||
      (!this.replica.area &&
        isRecounted &&
        count !== [...entities.values()].filter(isCounted).length)
    );
  }

  #areaOf(world: World): Rect | undefined {
    const bounds = this.#boundsIn(world);
    if (!bounds || !isCrowded(world)) return undefined;
    return areaToFollow(world, bounds, this.#layout, this.camera.view);
  }

  async #followCamera(): Promise<void> {
    const world = this.world.peek();
    const following = this.#following;
    const area = world && this.#areaOf(world);
    if (!following?.area || !area || JSON.stringify(area) === JSON.stringify(following.area))
      return;
    if (this.isTicking) await following.subscription.moveArea((following.area = area));
    else if (following.subscription.replica.grid) this.#follow(world);
  }

  #follow(since: World): void {
    this.#unfollow();
    if (this.closed.aborted) return;
    const stop = new AbortController();
    const area = this.#areaOf(since);
    const subscription = this.client.follow(this.worldId, {
      area,
      signal: stop.signal,
      onReconnecting: (error) => {
        this.#wasCutOff = true;
        this.#streamFailure.value = error;
      },
      onReconnected: () => (this.#streamFailure.value = undefined),
    });
    this.#following = { subscription, stop, area, since };
    void (async () => {
      try {
        for await (const replica of subscription) this.#show(replica);
      } catch (error) {
        // The next poll that finds the world follows it anew.
        this.#unfollow();
        this.#streamFailure.value = ConnectError.from(error);
      }
    })();
  }

  #unfollow(): void {
    this.#following?.stop.abort();
    this.#following = undefined;
  }

  #show(replica: Replica): void {
    this.replica = replica;
    if (replica.timing?.publishedUs) {
      this.tickTimes.push(Number(replica.timing.publishedUs - replica.timing.startedUs) / 1000);
      this.tickTimes.splice(0, this.tickTimes.length - TICK_TIMES_KEPT);
    }
    this.#earlyEdits = this.#earlyEdits.filter(({ revision }) => revision > replica.revision);
    batch(() => {
      const { keyframe, edits } = replica.changes;
      if (keyframe !== undefined || edits.length > 0) {
        for (const { edit } of this.#earlyEdits) replica.grid?.apply(edit);
        this.#showGrid(edits);
      }
      const hasMotion = this.clock.arrive(replica, this.world.peek());
      const hasNewArea = JSON.stringify(replica.area) !== JSON.stringify(this.#shownArea);
      this.#shownArea = replica.area;
      if (hasMotion || hasNewArea || touchesEntities(replica.changes)) this.visibleFrames.value++;
      this.#streamFailure.value = undefined;
      this.frames.value++;
    });
  }

  #showGrid(edits: readonly GridEdit[]): void {
    const { grid } = this.replica;
    for (const edit of edits) this.thumbnails.forget(edit);
    this.board.value = grid && new Board(grid, this.#layout).on(this.level.peek());
  }

  #fail(error: unknown): void {
    this.#wasCutOff = isOutage(error);
    this.#callFailure.value = ConnectError.from(error);
  }
}
