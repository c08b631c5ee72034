import { create } from "@bufbuild/protobuf";
import { Code, ConnectError } from "@connectrpc/connect";

import { Acts } from "./acts.js";
import { type Entity, moveOf, unpackEntity } from "./entity.js";
import * as v1 from "./gen/v1.js";
import { Grid, located, type Rect } from "./grid.js";

/** What one tick did to a replica. */
export interface Changes {
  /** If set, why the grid and every entity were replaced. */
  readonly keyframe: v1.Keyframe | undefined;
  readonly edits: readonly v1.GridEdit[];
  /** Gone from the world, as they last were. */
  readonly left: readonly Entity[];
  /** Still in the world, but no longer in the area. */
  readonly outOfArea: readonly Entity[];
  /** New to the world or the area. A keyframe has all, and the next tick may replace some again. */
  readonly entered: readonly Entity[];
  readonly moved: readonly Entity[];
  /** With a new action, target or reason. */
  readonly decided: readonly Entity[];
  /** With a new size, facing, look, faction, tags or `hidden`, which an input gave them. */
  readonly updated: readonly Entity[];
  readonly stopped: readonly Entity[];
  /** What happened since the frame before, also if ticks were skipped. */
  readonly events: readonly v1.Event[];
  /** The ticks whose events are missing from those, if any. */
  readonly lostEvents: v1.TickRange | undefined;
}

/** A client's copy of a world, or of an area of it, kept up by frames. */
export class Replica {
  readonly #entities = new Map<bigint, Entity>();
  readonly #acts = new Acts();
  #grid: Grid | undefined;
  #latest = create(v1.FrameSchema);
  #unfinished: v1.Frame[] = [];
  #changes: Changes = this.#applyWhole([], this.#latest);

  /** Empty until the first keyframe. */
  get epoch(): string {
    return this.#latest.epoch;
  }

  get tick(): bigint {
    return this.#latest.tick;
  }

  get hash(): bigint {
    return this.#latest.hash;
  }

  get revision(): bigint {
    return this.#latest.revision;
  }

  /** It changes when the world's places are edited, so that you know to list them again. */
  get placesVersion(): bigint {
    return this.#latest.placesVersion;
  }

  /** It includes a batch of inputs if this is at least the `acceptedInputs` of the outcome. */
  get acceptedInputs(): bigint {
    return this.#latest.acceptedInputs;
  }

  /** The cells that it covers, if it follows an area. */
  get area(): Rect | undefined {
    return this.#latest.area;
  }

  /** When the latest tick ran, if the world's timer ran it. */
  get timing(): v1.Timing | undefined {
    return this.#latest.timing;
  }

  /** Level 0. Undefined until the first keyframe, or if the subscription omits the grid. */
  get grid(): Grid | undefined {
    return this.#grid;
  }

  /** A grid for each level, by `z`. Empty while there is no `grid`. */
  get levels(): readonly Grid[] {
    return this.#grid?.levels ?? [];
  }

  get entities(): ReadonlyMap<bigint, Readonly<Entity>> {
    return this.#entities;
  }

  /** The acts under way, by entity, each as the event that started it, with its `tick`. */
  get acts(): ReadonlyMap<bigint, readonly v1.Event[]> {
    return this.#acts.byEntity;
  }

  /** What the latest tick changed. */
  get changes(): Changes {
    return this.#changes;
  }

  /**
   * Takes a frame or a part of one, and says whether that completed a tick. Until then the replica
   * stays as it was. A delta that does not follow on throws, and changes nothing.
   */
  apply(part: v1.Frame): boolean {
    this.#unfinished.push(part);
    if (part.more) return false;
    const parts = this.#unfinished.splice(0);
    if (part.keyframe === v1.Keyframe.UNSPECIFIED) this.#checkFollows(part);
    this.#changes = this.#applyWhole(parts, part);
    this.#latest = part;
    return true;
  }

  /** The `resume` of a subscription that goes on from here. It drops any unfinished frame. */
  resume(): v1.ResumePoint | undefined {
    this.#unfinished = [];
    const { epoch, tick, area } = this.#latest;
    return epoch === "" ? undefined : create(v1.ResumePointSchema, { epoch, tick, area });
  }

  #checkFollows({ epoch, tick }: v1.Frame): void {
    if (epoch === this.epoch && tick === this.tick + 1n) return;
    const problem =
      epoch === this.epoch ? `does not follow tick ${this.tick}` : "is of another epoch";
    throw new ConnectError(`the delta of tick ${tick} ${problem}`, Code.FailedPrecondition);
  }

  #applyWhole(parts: v1.Frame[], last: v1.Frame): Changes {
    const { keyframe, tick, lostEvents } = last;
    if (keyframe !== v1.Keyframe.UNSPECIFIED) {
      const grid = parts.flatMap((part) => part.grid ?? []);
      this.#grid = grid.length > 0 ? new Grid(grid) : undefined;
      this.#entities.clear();
    }
    const labels = Object.fromEntries(parts.flatMap((part) => Object.entries(part.labels)));
    // Each field is applied from all the parts before the next, in the order of the Frame message.
    return {
      keyframe: keyframe === v1.Keyframe.UNSPECIFIED ? undefined : keyframe,
      edits: parts.flatMap((part) => this.#edit(part.edits)),
      left: parts.flatMap((part) => this.#remove(part.left)),
      outOfArea: parts.flatMap((part) => this.#remove(part.outOfArea)),
      entered: parts.flatMap((part) => part.entered.map((entity) => this.#enter(entity, tick))),
      moved: parts.flatMap((part) => (part.moves ? this.#move(part.moves, Number(tick)) : [])),
      decided: parts.flatMap((part) =>
        part.decisions.map((change) => this.#decide(change, labels)),
      ),
      updated: parts.flatMap((part) => part.updated.map((entity) => this.#update(entity))),
      stopped: parts.flatMap((part) => part.stopped.map((id) => this.#stop(id))),
      events: this.#takeEvents(parts, last),
      lostEvents,
    };
  }

  #takeEvents(parts: v1.Frame[], { keyframe, tick }: v1.Frame): v1.Event[] {
    const events = parts.flatMap((part) => part.events);
    this.#acts.follow(events, tick);
    for (const id of parts.flatMap((part) => part.outOfArea)) this.#acts.byEntity.delete(id);
    if (keyframe === v1.Keyframe.UNSPECIFIED) return events;
    const inferred = this.#acts.replace(parts.flatMap((part) => part.acts));
    return this.epoch === "" ? events : events.concat(inferred);
  }

  #edit(edits: v1.AppliedEdit[]): v1.GridEdit[] {
    const fresh = edits.flatMap(({ revision, edit }) =>
      edit && revision > this.revision ? edit : [],
    );
    for (const edit of fresh) this.#grid?.apply(edit);
    return fresh;
  }

  #remove(ids: bigint[]): Entity[] {
    const held = ids.flatMap((id) => this.#entities.get(id) ?? []);
    for (const { id } of held) this.#entities.delete(id);
    return held;
  }

  #enter(message: v1.Entity, tick: bigint): Entity {
    const entity = unpackEntity(message, Number(tick));
    this.#entities.set(entity.id, entity);
    return entity;
  }

  #move(moves: v1.Moves, startTick: number): Entity[] {
    const continuous = moves.offsetX.length > 0;
    return moves.id.map((id, i) => {
      const entity = this.#held(id);
      const from = entity.position ?? entity.cell;
      const cell = located(moves.x[i] ?? 0, moves.y[i] ?? 0, moves.z[i]);
      const ticks = moves.ticks[i] ?? 0;
      entity.cell = cell;
      entity.facing = moves.facing[i] ?? entity.facing;
      if (continuous) {
        const x = cell.x + (moves.offsetX[i] ?? 0);
        entity.position = located(x, cell.y + (moves.offsetY[i] ?? 0), cell.z);
      }
      entity.move = moveOf(from, entity.position ?? cell, startTick, ticks);
      entity.moving = ticks > 0;
      return entity;
    });
  }

  #decide(change: v1.DecisionChange, labels: Record<string, v1.Label>): Entity {
    const entity = this.#held(change.id);
    const label = labels[change.label];
    if (!label) throw new ConnectError(`the frame has no label ${change.label}`, Code.DataLoss);
    entity.action = label.action;
    entity.reason = label.reason;
    entity.brain = label.brain;
    entity.targetId = change.targetId;
    return entity;
  }

  #update({ id, size, facing, look, faction, tags, hidden }: v1.Entity): Entity {
    return Object.assign(this.#held(id), { size, facing, look, faction, tags, hidden });
  }

  #stop(id: bigint): Entity {
    const entity = this.#held(id);
    entity.moving = false;
    return entity;
  }

  #held(id: bigint): Entity {
    const entity = this.#entities.get(id);
    if (!entity) throw new ConnectError(`the replica has no entity ${id}`, Code.DataLoss);
    return entity;
  }
}
