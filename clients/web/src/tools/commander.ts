import type { Entity, Input } from "@prowl/client";
import { EntityKind, EventKind, Facing, Formation } from "@prowl/client/v1";
import { batch, effect, signal, untracked } from "@preact/signals";

import { INK } from "../draw/colors.js";
import { radiusOf } from "../draw/figures.js";
import type { Pen } from "../draw/pen.js";
import { drawPin } from "../draw/search.js";
import { bodyAt } from "../map/bodies.js";
import { contains, cornersOf } from "../map/point.js";
import type { Point, Rect } from "../map/point.js";
import { attempt, notify } from "../notices.js";
import { count, counted } from "../ui/controls.js";
import type { Moment } from "../world/clock.js";
import type { Session } from "../world/session.js";
import type { Tool } from "./tool.js";

/** The server's limit on the NPCs of one order. */
const MOST_SELECTED = 1000;
const MOST_THREADS = 40;

export const VERBS = ["Move", "Follow", "Attack"] as const;

export const FORMATIONS = new Map([
  ["Loose", Formation.LOOSE],
  ["Box", Formation.BOX],
  ["Line", Formation.LINE],
  ["Column", Formation.COLUMN],
  ["Wedge", Formation.WEDGE],
  ["Own", Formation.OFFSETS],
]);

/** A place in a formation of the user's own, from its goal or its leader. */
export interface Slot {
  ahead: number;
  right: number;
}

type Command =
  | { case: "moveTo"; value: Point }
  | { case: "followId" | "attackId"; value: bigint }
  | { case: "hold" | "release"; value: Record<string, never> };

/** An order that was given from this page, and what has come of it. */
export interface GivenOrder {
  command: Command;
  /** Those who are still at it. */
  busy: ReadonlySet<bigint>;
  done: number;
  failed: number;
}

/** Selects NPCs, on any levels, and gives them orders together. */
export class Commander implements Tool {
  readonly selected = signal<ReadonlySet<bigint>>(new Set());
  /** What a click on the map tells them to do. */
  readonly verb = signal<(typeof VERBS)[number]>("Move");
  readonly formation = signal("Box");
  readonly spacing = signal(1);
  /** The first that was selected takes the first of these, and so on. */
  readonly slots = signal<readonly Slot[]>([]);
  readonly facing = signal(Facing.UNSPECIFIED);
  readonly queues = signal(false);
  /** The oldest first. Only the latest stays once nobody is at it. */
  readonly orders = signal<readonly GivenOrder[]>([]);
  readonly #box = signal<Rect | undefined>(undefined);
  readonly #session: Session;

  constructor(session: Session) {
    this.#session = session;
    const stops = [
      effect(() => {
        if (session.frames.value > 0) untracked(() => this.#onTick());
      }),
      effect(() => {
        if (session.remakes.value === 0) return;
        this.orders.value = [];
        this.cancel();
      }),
    ];
    for (const stop of stops) session.closed.addEventListener("abort", stop);
  }

  get members(): Entity[] {
    return [...this.selected.value].flatMap((id) => this.#session.replica.entities.get(id) ?? []);
  }

  click(cell: Point, spot: Point): void {
    const { board, replica, clock, camera } = this.#session;
    const time = clock.time(performance.now());
    const verb = this.verb.value;
    const isAiming = verb !== "Move" && this.selected.value.size > 0;
    const bodies = [...replica.entities.values()].filter(
      ({ kind }) => isAiming || kind === EntityKind.NPC,
    );
    // Open ground right beside an NPC must take a click too.
    const body = board.value && bodyAt(board.value, bodies, time, spot, 3 / camera.view.scale);
    if (body && isAiming && !this.selected.value.has(body.id))
      this.give({ case: verb === "Follow" ? "followId" : "attackId", value: body.id });
    else if (body) this.#toggle(body.id);
    else if (verb === "Move") this.give({ case: "moveTo", value: cell });
  }

  sweep(box: Rect, isDone: boolean, adds: boolean): void {
    this.#box.value = isDone ? undefined : box;
    const { board, replica, clock } = this.#session;
    if (!isDone) return;
    const time = clock.time(performance.now());
    const inside = [...replica.entities.values()].filter((entity) => {
      const { x, y } = time.pose(entity);
      return (
        entity.kind === EntityKind.NPC && board.value?.has(entity.cell) && contains(box, { x, y })
      );
    });
    this.#select([...(adds ? this.selected.value : []), ...inside.map(({ id }) => id)]);
  }

  cancel(): void {
    this.selected.value = new Set();
  }

  /** Its index in `slots`, or -1. */
  indexOfSlot({ ahead, right }: Slot): number {
    return this.slots.value.findIndex((each) => each.ahead === ahead && each.right === right);
  }

  toggleSlot(slot: Slot): void {
    const [slots, index] = [this.slots.value, this.indexOfSlot(slot)];
    this.slots.value = index < 0 ? [...slots, slot] : slots.filter((_, each) => each !== index);
  }

  give(command: Command): void {
    if (this.selected.value.size > 0) attempt(this.#send(command));
  }

  /** Rings round the selected, where each order leads, and the box that is being dragged. */
  drawOver(pen: Pen, time: Moment): void {
    const { entities } = this.#session.replica;
    const isShown = (entity: Entity): boolean => pen.board.has(time.pose(entity));
    const pixelOf = (entity: Entity): Point => pen.view.toPixel(time.pose(entity));
    for (const { command, busy } of this.orders.value) {
      const other = typeof command.value === "bigint" ? entities.get(command.value) : undefined;
      const goal = command.case === "moveTo" ? command.value : other && time.pose(other);
      if (!goal || busy.size === 0 || !pen.board.has(goal)) continue;
      const end = other ? pixelOf(other) : pen.pixelOf(goal);
      const color = command.case === "attackId" ? INK.goal : INK.start;
      const walkers = [...busy].slice(0, MOST_THREADS).flatMap((id) => entities.get(id) ?? []);
      for (const walker of walkers.filter(isShown))
        pen.line([pixelOf(walker), end], `${color}50`, 1, [2, 5]);
      if (other) pen.ring(end, radiusOf(pen, other) + 7, color, 1.5, [3, 5]);
      else drawPin(pen, goal, "×", color);
    }
    for (const member of this.members.filter(isShown))
      pen.ring(pixelOf(member), radiusOf(pen, member) + 4, INK.start, 2);
    const corners = this.#box.value ? cornersOf(this.#box.value) : [];
    const outline = [...corners, ...corners.slice(0, 1)].map((each) => pen.view.toPixel(each));
    pen.line(outline, INK.start, 1, [4, 4]);
  }

  #toggle(id: bigint): void {
    const ids = new Set(this.selected.value);
    this.#select(ids.delete(id) ? [...ids] : [...ids, id]);
  }

  #select(ids: bigint[]): void {
    const all = [...new Set(ids)];
    if (all.length > MOST_SELECTED)
      notify("news", `Selected ${count(MOST_SELECTED)} of ${count(all.length)}, an order's limit.`);
    this.selected.value = new Set(all.slice(0, MOST_SELECTED));
  }

  #offsetsFor(members: number): Slot[] {
    const [slots, spacing] = [this.slots.value, this.spacing.value];
    if (slots.length < members)
      throw new Error(
        `The formation has ${counted(slots.length, "slot")} for ${counted(members, "NPC")}. Click more slots in the panel.`,
      );
    return slots
      .slice(0, members)
      .map(({ ahead, right }) => ({ ahead: ahead * spacing, right: right * spacing }));
  }

  async #send(command: Command): Promise<void> {
    const ids = [...this.selected.value];
    const formation = FORMATIONS.get(this.formation.value);
    const marches = command.case === "moveTo" || command.case === "followId";
    const faces = command.case === "moveTo" && this.facing.value !== Facing.UNSPECIFIED;
    const squad = marches &&
      formation !== Formation.LOOSE && {
        formation,
        ...(formation === Formation.OFFSETS
          ? { offsets: this.#offsetsFor(ids.length) }
          : { spacing: this.spacing.value }),
        facing: faces ? this.facing.value : undefined,
      };
    const queue = this.queues.value && command.case !== "release";
    const input: Input = {
      kind: { case: "order", value: { ids, kind: command, queue, ...squad } },
    };
    const before = this.orders.value;
    const busy = new Set(ids);
    const others = (order: GivenOrder): GivenOrder =>
      queue ? order : { ...order, busy: new Set([...order.busy].filter((id) => !busy.has(id))) };
    // A frame may tell of the order's end before its reply comes.
    this.orders.value = [
      ...before.map(others).filter((order) => order.busy.size > 0),
      ...(command.case === "release" ? [] : [{ command, busy, done: 0, failed: 0 }]),
    ];
    try {
      await this.#session.send([input]);
    } catch (error) {
      this.orders.value = before;
      throw error;
    }
  }

  #onTick(): void {
    if (this.selected.value.size + this.orders.value.length === 0) return;
    const { entities, area, changes } = this.#session.replica;
    const left = new Set(changes.left.map(({ id }) => id));
    const stays = (id: bigint): boolean => (area ? !left.has(id) : entities.has(id));
    const ends = changes.events.filter(
      ({ kind }) => kind === EventKind.ORDER_DONE || kind === EventKind.ORDER_FAILED,
    );
    if (ends.length + left.size === 0 && changes.keyframe === undefined) return;
    const orders = this.orders.value.map((order) => ({
      ...order,
      busy: new Set([...order.busy].filter(stays)),
    }));
    for (const { id, kind } of ends) {
      const order = orders.find(({ busy }) => busy.has(id));
      order?.busy.delete(id);
      if (order) order[kind === EventKind.ORDER_DONE ? "done" : "failed"]++;
    }
    batch(() => {
      this.orders.value = orders.filter((order) => order.busy.size > 0 || order === orders.at(-1));
      this.selected.value = new Set([...this.selected.value].filter(stays));
    });
  }
}
