import type * as v1 from "./gen/v1.js";
import type { Cell } from "./grid.js";

/** A position finer than a cell. Cell (3,4) has its centre at (3.5, 4.5). */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A move, for a renderer to show. Its ends are cells, or positions in a continuous world. */
export interface Move {
  readonly from: Point;
  readonly to: Point;
  /** The tick of the frame that had it. It is no bigint, as a renderer's clock has fractions. */
  readonly startTick: number;
  /** 0 is a jump. */
  readonly ticks: number;
}

/** An NPC or a player. A replica changes it in place, until it leaves or enters anew. */
export interface Entity {
  readonly id: bigint;
  readonly kind: v1.EntityKind;
  readonly size: number;
  /** The cell that it holds. During a step, that is the destination. */
  cell: Cell;
  /** Only in a continuous world. */
  position: Point | undefined;
  action: string;
  reason: string;
  brain: string;
  targetId: bigint | undefined;
  /** The latest move that the replica saw begin. It stays once it has ended. */
  move: Move | undefined;
  /** Whether that move is yet to end. */
  moving: boolean;
}

/** How much of a move is done, from 0 to 1, at a time in ticks such as 41.25. */
export function progress(move: Move, time: number): number {
  if (move.ticks === 0) return 1;
  return Math.min(Math.max((time - move.startTick) / move.ticks, 0), 1);
}

export function unpackEntity({ id, kind, size, cell, position, decision }: v1.Entity): Entity {
  return {
    id,
    kind,
    size,
    cell: { x: cell?.x ?? 0, y: cell?.y ?? 0 },
    position: position && { x: position.x, y: position.y },
    action: decision?.action ?? "",
    reason: decision?.reason ?? "",
    brain: decision?.brain ?? "",
    targetId: decision?.targetId,
    move: undefined,
    moving: false,
  };
}
