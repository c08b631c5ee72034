import type { Entity, Grid } from "@prowl/client";
import type { Link, Terrain } from "@prowl/client/v1";

import type { Layout } from "./layout.js";
import {
  cellsOf,
  contains,
  grown,
  length,
  levelOf,
  minus,
  nameOf,
  overlap,
  plus,
  same,
} from "./point.js";
import type { Point } from "./point.js";

/** A way out of a cell: to which neighbour, and how far that is on the plane. */
export interface Step {
  to: Point;
  way: Point;
}

const HALF_CELL = { x: 0.5, y: 0.5 };

/** One level of one revision of a grid as it lies on the plane. */
export class Board {
  readonly #others = new Map<number, Board>();

  constructor(
    readonly grid: Grid,
    readonly layout: Layout,
  ) {}

  /** Another level of the same grid, or this one if there is no such level. */
  on(z: number): Board {
    const level = this.grid.levels[z] ?? this.grid;
    if (level === this.grid) return this;
    const other = this.#others.get(z) ?? new Board(level, this.layout);
    this.#others.set(z, other);
    return other;
  }

  /** Whether the cell is on this level. */
  has(cell: Point): boolean {
    return levelOf(cell) === this.grid.z;
  }

  /** On any level. */
  terrainAt(cell: Point): Terrain | undefined {
    return this.grid.levels[levelOf(cell)]?.terrainAt(cell);
  }

  isOpen(cell: Point): boolean {
    return this.terrainAt(cell)?.blocksMovement === false;
  }

  levelNameOf(cell: Point): string {
    return this.grid.levels[levelOf(cell)]?.name ?? "";
  }

  /** The stretches of a list of cells that lie on this level. */
  stretchesOf(cells: readonly Point[]): Point[][] {
    const stretches: Point[][] = [[]];
    for (const cell of cells) {
      if (this.has(cell)) stretches.at(-1)?.push(cell);
      else if (stretches.at(-1)?.length) stretches.push([]);
    }
    return stretches;
  }

  /** Undefined off the map. */
  cellAt(spot: Point): Point | undefined {
    const cell = { ...this.layout.cellAt(spot), z: this.grid.bounds.z };
    return contains(this.grid.bounds, cell) ? cell : undefined;
  }

  /** The links that have an end there. */
  linksAt(cell: Point): Link[] {
    return this.grid.links.filter(({ from, to }) =>
      [from, to].some((end) => end && same(end, cell)),
    );
  }

  /** To every neighbour, legal or not. */
  steps(from: Point): Step[] {
    const { layout } = this;
    const edges = layout.sides.map(({ across }) => ({
      to: layout.beyond(from, across),
      way: across,
    }));
    if (layout.isHex) return edges;
    const corners = edges.map((edge, index): Step => {
      const next = edges[(index + 1) % edges.length] ?? edge;
      const way = plus(edge.way, next.way);
      return { to: layout.beyond(from, way), way };
    });
    return [...edges, ...corners];
  }

  /** Up to `count` open cells that nobody holds, on the level of `near`, the nearest first. */
  freeCells(near: Point, count: number, entities: Iterable<Entity>): Point[] {
    const { layout, grid } = this.on(levelOf(near));
    const taken = new Set(Array.from(entities, ({ cell }) => nameOf(cell)));
    const around = grown({ ...near, width: 1, height: 1 }, 32 + Math.ceil(Math.sqrt(count)));
    const origin = layout.center(near);
    return [...cellsOf(overlap(around, grid.bounds))]
      .filter((cell) => this.isOpen(cell) && !taken.has(nameOf(cell)))
      .map((cell) => ({ cell, away: length(layout.upright(minus(layout.center(cell), origin))) }))
      .sort((a, b) => a.away - b.away)
      .slice(0, count)
      .map(({ cell }) => cell);
  }

  /** Where on the plane a body is that stands on a cell, or in a continuous world at a position. */
  spotOf(entity: Entity, at: Point = entity.position ?? entity.cell): Point {
    const spot = this.layout.center(entity.position ? minus(at, HALF_CELL) : at);
    return entity.size > 1 ? plus(spot, this.layout.body(entity.size).offset) : spot;
  }
}
