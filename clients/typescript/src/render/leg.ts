import type { Entity, Point } from "../entity.js";
import { Facing } from "../gen/v1.js";
import { located, onOneLevel } from "../grid.js";

/** How long it takes to turn right round. */
export const ABOUT_TURN_MS = 150;
/** The cosine of the widest angle between a move and a facing that is along it. */
const ALONG = 0.6;
const EAST = { x: 1, y: 0 };
/** The eight facings, from east on. */
const WAYS = Array.from({ length: 8 }, (_, i) => ({
  x: Math.cos((i * Math.PI) / 4),
  y: Math.sin((i * Math.PI) / 4),
}));

/** How to draw an entity at one moment. `z` is the level to draw it on. */
export interface Pose extends Point {
  /** In radians, clockwise from the right, since y grows downward. */
  readonly facing: number;
  readonly moving: boolean;
}

/** Gives the point at which to draw an entity that is in a cell, or at a position. */
export type Projection = (at: Point, entity: Readonly<Entity>) => Point;

/** A straight stretch on the screen, with the turn at its start. Its times have any one unit. */
export class Leg {
  readonly #turn: number;
  readonly #turnTime: number;
  readonly duration: number;

  /** One that leads to another level is a jump. */
  constructor(
    private readonly from: Pose,
    private readonly to: Point,
    readonly start: number,
    duration: number,
    /** With Infinity, it keeps its facing. */
    aboutTurnTime: number,
    /** The angle to turn to. The default is the way that it goes. */
    facing?: number,
  ) {
    this.duration = onOneLevel(from, to) ? duration : 0;
    const goes = this.duration > 0 && (to.x !== from.x || to.y !== from.y);
    const angle = facing ?? (goes ? Math.atan2(to.y - from.y, to.x - from.x) : from.facing);
    const turns = aboutTurnTime < Infinity;
    this.#turn = turns ? wrap(angle - from.facing) : 0;
    this.#turnTime = turns ? (Math.abs(this.#turn) / Math.PI) * aboutTurnTime : 0;
  }

  /** When both the move and the turn are over. */
  get end(): number {
    return this.start + Math.max(this.duration, this.#turnTime);
  }

  pose(time: number): Pose {
    const { from, to } = this;
    const done = share(time - this.start, this.duration);
    const { z } = time < this.start ? from : to;
    const pose = {
      x: from.x + (to.x - from.x) * done,
      y: from.y + (to.y - from.y) * done,
      facing: wrap(from.facing + this.#turn * share(time - this.start, this.#turnTime)),
      moving: time >= this.start && done < 1,
    };
    return z ? { ...pose, z } : pose;
  }
}

/** Where an entity is drawn when it is at `at`, with the level of that. */
export function spotOf(project: Projection, at: Point, entity: Readonly<Entity>): Point {
  const { x, y } = project(at, entity);
  return located(x, y, at.z);
}

/** An entity at rest at `at`, with the facing that the server gave it. */
export function standing(project: Projection, at: Point, entity: Readonly<Entity>): Pose {
  return { ...spotOf(project, at, entity), facing: facingOf(project, entity), moving: false };
}

/** The server's facing as an angle on the screen. */
export function facingOf(project: Projection, entity: Readonly<Entity>): number {
  const at = entity.position ?? entity.cell;
  const way = wayOf(entity.facing);
  // Two cells on, a row or a column of a staggered map is shifted as this one is.
  const ahead = { ...at, x: at.x + 2 * Math.round(way.x), y: at.y + 2 * Math.round(way.y) };
  const [from, to] = [project(at, entity), project(ahead, entity)];
  return Math.atan2(to.y - from.y, to.x - from.x);
}

/** Whether it looks where its latest move goes, which is finer than the eight facings. */
export function looksAlongItsMove({ move, facing }: Readonly<Entity>): boolean {
  if (!move || move.ticks === 0) return false;
  if (facing === Facing.UNSPECIFIED) return true;
  const dx = move.to.x - move.from.x;
  const dy = move.to.y - move.from.y;
  const way = wayOf(facing);
  return dx * way.x + dy * way.y > ALONG * Math.sqrt(dx * dx + dy * dy);
}

function wayOf(facing: Facing): Point {
  return WAYS[facing - Facing.EAST] ?? EAST;
}

function share(elapsed: number, whole: number): number {
  if (elapsed < 0) return 0;
  return elapsed >= whole ? 1 : elapsed / whole;
}

/** Takes an angle that is at most one turn outside -π to π. */
function wrap(angle: number): number {
  if (angle > Math.PI) return angle - 2 * Math.PI;
  return angle <= -Math.PI ? angle + 2 * Math.PI : angle;
}
