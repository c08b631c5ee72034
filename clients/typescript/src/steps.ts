// The server's rules for one step of a body of one cell.

import * as v1 from "./gen/v1.js";
import { type Cell, type Grid, located, onOneLevel } from "./grid.js";

/** Who is going, as in a path query. */
export interface Mover {
  /** Its own view of some terrains. One that is listed is open, unless it `blocksMovement`. */
  readonly terrains?: readonly { name: string; cost?: number; blocksMovement?: boolean }[];
  /** These two open the links that are limited to them. */
  readonly tags?: readonly string[];
  readonly faction?: string;
}

/** A legal way from one cell to another. */
export interface Step {
  readonly cost: number;
  /** Whether only a link joins the two, so that it is drawn as a jump. */
  readonly isJump: boolean;
}

/** Staggered diamonds are a square lattice turned by 45 degrees, and hexagons a sheared one. */
interface Lattice {
  readonly isHex: boolean;
  of(cell: Cell): [u: number, v: number];
  cellAt(u: number, v: number, z: number | undefined): Cell;
}

/**
 * The cost of the cheapest step or link from one cell to another, or undefined if there is no legal
 * one. It ignores other entities.
 */
export function stepCost(grid: Grid, from: Cell, to: Cell, mover: Mover = {}): number | undefined {
  return stepBetween(grid, from, to, mover, (link) => isOpenTo(link, mover))?.cost;
}

export function isOpenTo({ tags, factions }: v1.Link, mover: Mover): boolean {
  return (
    tags.length + factions.length === 0 ||
    tags.some((tag) => mover.tags?.includes(tag)) ||
    factions.includes(mover.faction ?? "")
  );
}

export function stepBetween(
  grid: Grid,
  from: Cell,
  to: Cell,
  { terrains }: Mover,
  mayTake: (link: v1.Link) => boolean,
): Step | undefined {
  function costAt(cell: Cell): number {
    const terrain = grid.levels[cell.z ?? 0]?.terrainAt(cell);
    const own = (named?: string) => terrains?.find(({ name }) => name === named);
    const seen = own(terrain?.name) ?? own(terrain?.variantOf) ?? terrain;
    return !seen || seen.blocksMovement ? Infinity : (seen.cost ?? 1);
  }
  const level = grid.levels[from.z ?? 0];
  if (!level?.terrainAt(from) || costAt(to) === Infinity) return undefined;

  const onFoot = lengthOf(level, from, to, (cell) => costAt(cell) < Infinity) * costAt(to);
  let cost = onFoot;
  for (const link of grid.links) {
    const isForward = isSame(link.from, from) && isSame(link.to, to);
    const isBack = !link.oneWay && isSame(link.to, from) && isSame(link.from, to);
    if ((isForward || isBack) && link.enabled !== false && mayTake(link)) {
      cost = Math.min(cost, link.cost ?? 1);
    }
  }
  return cost < Infinity ? { cost, isJump: onFoot === Infinity } : undefined;
}

/** Infinity if the cells are not neighbours, or the way between them is closed. */
function lengthOf(level: Grid, from: Cell, to: Cell, isOpen: (cell: Cell) => boolean): number {
  const lattice = latticeOf(level.geometry);
  const [[startU, startV], [endU, endV]] = [lattice.of(from), lattice.of(to)];
  const [du, dv] = [endU - startU, endV - startV];
  if (!onOneLevel(from, to) || Math.max(Math.abs(du), Math.abs(dv)) !== 1) return Infinity;
  if (du === 0 || dv === 0 || (lattice.isHex && du !== dv)) {
    return level.canCross(from, to) ? 1 : Infinity;
  }

  const { diagonal, diagonalCost = Math.SQRT2 } = level.geometry;
  if (lattice.isHex || diagonal === v1.DiagonalRule.NEVER) return Infinity;
  const squeezes = diagonal === v1.DiagonalRule.ALWAYS;
  const waysRound = [lattice.cellAt(endU, startV, to.z), lattice.cellAt(startU, endV, to.z)].filter(
    (via) => (squeezes || isOpen(via)) && level.canCross(from, via) && level.canCross(via, to),
  );
  const needed = squeezes || diagonal === v1.DiagonalRule.ONE_WALL ? 1 : 2;
  return waysRound.length >= needed ? diagonalCost : Infinity;
}

function latticeOf({ topology, stagger }: v1.Geometry): Lattice {
  const isHex = topology === v1.Topology.HEX;
  if (!isHex && topology !== v1.Topology.STAGGERED) {
    return { isHex, of: ({ x, y }) => [x, y], cellAt: located };
  }
  const { ODD_COLUMNS, EVEN_COLUMNS, EVEN_ROWS } = v1.Stagger;
  const byColumns = stagger === ODD_COLUMNS || stagger === EVEN_COLUMNS;
  const oddShift = stagger === EVEN_ROWS || stagger === EVEN_COLUMNS ? -1 : 1;
  return {
    isHex,
    of({ x, y }) {
      const [along, line] = byColumns ? [y, x] : [x, y];
      const halves = 2 * along + oddShift * (line & 1);
      return isHex ? [(halves - line) / 2, line] : [(line + halves) / 2, (line - halves) / 2];
    },
    cellAt(u, v, z) {
      const [halves, line] = isHex ? [2 * u + v, v] : [u - v, u + v];
      const along = (halves - oddShift * (line & 1)) / 2;
      return byColumns ? located(line, along, z) : located(along, line, z);
    },
  };
}

function isSame(a: Cell | undefined, b: Cell): boolean {
  return a?.x === b.x && a.y === b.y && onOneLevel(a, b);
}
