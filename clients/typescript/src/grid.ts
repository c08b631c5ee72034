import { create } from "@bufbuild/protobuf";

import * as v1 from "./gen/v1.js";

/** A cell, in the coordinates of its level's own map. */
export interface Cell {
  readonly x: number;
  readonly y: number;
  /** The level. The library leaves it out when it is 0. */
  readonly z?: number;
}

/** A block of cells. */
export interface Rect extends Cell {
  readonly width: number;
  readonly height: number;
}

/** A cell or a position as the library gives them: with no `z` on level 0. */
export function located(x: number, y: number, z = 0): Cell {
  return z === 0 ? { x, y } : { x, y, z };
}

export function unpackCell(cell: Cell | undefined): Cell {
  return located(cell?.x ?? 0, cell?.y ?? 0, cell?.z);
}

/** Lists the cells of a message, such as a reachable area's. */
export function unpackCells(cells: v1.Cells | undefined): Cell[] {
  return cells?.x.map((x, i) => located(x, cells.y[i] ?? 0, cells.z[i])) ?? [];
}

export function unpackRect(rect: Rect): Rect {
  return { ...unpackCell(rect), width: rect.width, height: rect.height };
}

export function onOneLevel(a: Cell, b: Cell): boolean {
  return (a.z ?? 0) === (b.z ?? 0);
}

/** A copy of one level of a world's grid. Edits change it in place. */
export class Grid {
  /** Of this level. Empty in a world of one level. */
  readonly name: string;
  readonly z: number;
  /** All the levels of the world, by `z`. This is one of them. */
  readonly levels: readonly Grid[];
  readonly bounds: Rect;
  readonly geometry: v1.Geometry;
  /** A byte for each cell, row by row: an index into `terrains`. */
  readonly cells: Uint8Array;
  /** The levels share them. */
  readonly terrains: v1.Terrain[];
  readonly #edges = new Map<string, v1.Edge>();
  readonly #links: Map<string, v1.Link>;

  /**
   * Joins the parts in which keyframes and `GetGrid` send a grid, and gives level 0. Leave `before`
   * out: with it, level 0 makes the others.
   */
  constructor(parts: readonly v1.Grid[], before: Grid[] = []) {
    const [ground] = before;
    const sent = parts.flatMap((part) => part.levels);
    const own = sent[before.length];
    this.name = own?.name ?? "";
    this.z = before.length;
    this.levels = before;
    this.bounds = unpackRect(own?.bounds ?? parts[0]?.bounds ?? create(v1.RectSchema));
    this.geometry = parts[0]?.geometry ?? create(v1.GeometrySchema);
    const skipped = before.reduce((sum, { cells }) => sum + cells.length, 0);
    this.cells = cellsIn(parts, skipped, this.bounds.width * this.bounds.height);
    this.terrains = ground?.terrains ?? parts.flatMap((part) => part.terrains);
    this.#links = ground ? ground.#links : new Map<string, v1.Link>();
    before.push(this);
    if (ground) return;
    while (before.length < sent.length) new Grid(parts, before);
    for (const part of parts) this.#join(part);
  }

  /** The edges of this level that are not open, in no particular order. */
  get edges(): v1.Edge[] {
    return [...this.#edges.values()];
  }

  /** Those of the whole world, since a link may join two levels. */
  get links(): v1.Link[] {
    return [...this.#links.values()];
  }

  /** A cell with no `z` is on this level. Undefined for a cell off the map. */
  terrainAt(cell: Cell): v1.Terrain | undefined {
    if (cell.z !== undefined && cell.z !== this.z) return this.levels[cell.z]?.terrainAt(cell);
    const { x, y, width, height } = this.bounds;
    if (cell.x < x || cell.x >= x + width || cell.y < y || cell.y >= y + height) return undefined;
    return this.terrains[this.cells[this.#indexOf(cell)] ?? -1];
  }

  /** Whether no edge of this level closes the way between two neighbours. */
  canCross(from: Cell, to: Cell): boolean {
    const edge = this.#edges.get(between({ from, to }));
    return (
      !edge ||
      (edge.kind === v1.EdgeKind.ONE_WAY && edge.from?.x === from.x && edge.from.y === from.y)
    );
  }

  /** Applies an edit that the server has accepted, to whichever levels it names. */
  apply(edit: v1.GridEdit): void {
    for (const terrain of edit.terrains) {
      const index = this.#terrainNamed(terrain.name);
      this.terrains[index < 0 ? this.terrains.length : index] = terrain;
    }
    for (const { area, terrain } of edit.paints) {
      const level = this.levels[area?.z ?? 0];
      if (area && level) level.#paint(area, this.#terrainNamed(terrain));
    }
    this.#join(edit);
    for (const name of edit.removeLinks) this.#links.delete(name);
    for (const { name, enabled } of edit.switchLinks) {
      const link = this.#links.get(name);
      if (link) this.#links.set(name, { ...link, enabled });
    }
  }

  #join({ edges, links }: v1.Grid | v1.GridEdit): void {
    for (const edge of edges) {
      const level = this.levels[edge.from?.z ?? 0];
      if (!level) continue;
      if (edge.kind === v1.EdgeKind.OPEN) level.#edges.delete(between(edge));
      else level.#edges.set(between(edge), edge);
    }
    for (const link of links) this.#links.set(link.name, link);
  }

  #indexOf({ x, y }: Cell): number {
    return (y - this.bounds.y) * this.bounds.width + x - this.bounds.x;
  }

  #terrainNamed(name: string): number {
    return this.terrains.findIndex((terrain) => terrain.name === name);
  }

  #paint(area: Rect, terrain: number): void {
    for (let y = area.y; y < area.y + area.height; y++) {
      const first = this.#indexOf({ x: area.x, y });
      this.cells.fill(terrain, first, first + area.width);
    }
  }
}

/** Copies a run of the cells that go on from part to part. */
function cellsIn(parts: readonly v1.Grid[], first: number, count: number): Uint8Array {
  const run = new Uint8Array(count);
  let at = -first;
  for (const { cells } of parts) {
    if (at < count) run.set(cells.subarray(Math.max(-at, 0), count - at), Math.max(at, 0));
    at += cells.length;
  }
  return run;
}

/** Names an edge's two cells, whichever way round they are. */
function between({ from, to }: { from?: Cell; to?: Cell }): string {
  return [from, to]
    .map((cell) => `${cell?.x ?? 0},${cell?.y ?? 0}`)
    .sort()
    .join(" ");
}
