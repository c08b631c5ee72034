import { create } from "@bufbuild/protobuf";

import * as v1 from "./gen/v1.js";

/** A cell, in the coordinates of the world's own map. */
export interface Cell {
  readonly x: number;
  readonly y: number;
}

/** A block of cells. */
export interface Rect extends Cell {
  readonly width: number;
  readonly height: number;
}

/** Lists the cells of a message, such as a reachable area's. */
export function unpackCells(cells: v1.Cells | undefined): Cell[] {
  return cells?.x.map((x, i) => ({ x, y: cells.y[i] ?? 0 })) ?? [];
}

/** A copy of a world's grid. Edits change it in place. */
export class Grid {
  readonly bounds: Rect;
  readonly geometry: v1.Geometry;
  /** A byte for each cell, row by row: an index into `terrains`. */
  readonly cells: Uint8Array;
  readonly terrains: v1.Terrain[];
  readonly #edges: Map<string, v1.Edge>;
  readonly #links: Map<string, v1.Link>;

  /** Joins the parts in which keyframes and `GetGrid` send a grid. */
  constructor(parts: readonly v1.Grid[]) {
    const { x, y, width, height } = parts[0]?.bounds ?? create(v1.RectSchema);
    this.bounds = { x, y, width, height };
    this.geometry = parts[0]?.geometry ?? create(v1.GeometrySchema);
    this.cells = new Uint8Array(width * height);
    let filled = 0;
    for (const { cells } of parts) {
      this.cells.set(cells, filled);
      filled += cells.length;
    }
    this.terrains = parts.flatMap((part) => part.terrains);
    this.#edges = new Map(parts.flatMap((part) => part.edges).map((edge) => [between(edge), edge]));
    this.#links = new Map(parts.flatMap((part) => part.links).map((link) => [link.name, link]));
  }

  /** The edges that are not open, in no particular order. */
  get edges(): v1.Edge[] {
    return [...this.#edges.values()];
  }

  get links(): v1.Link[] {
    return [...this.#links.values()];
  }

  /** Undefined for a cell off the map. */
  terrainAt(cell: Cell): v1.Terrain | undefined {
    const { x, y, width, height } = this.bounds;
    if (cell.x < x || cell.x >= x + width || cell.y < y || cell.y >= y + height) return undefined;
    return this.terrains[this.cells[this.#indexOf(cell)] ?? -1];
  }

  /** Applies an edit that the server has accepted. */
  apply(edit: v1.GridEdit): void {
    for (const terrain of edit.terrains) {
      const index = this.#terrainNamed(terrain.name);
      this.terrains[index < 0 ? this.terrains.length : index] = terrain;
    }
    for (const { area, terrain } of edit.paints) {
      if (area) this.#paint(area, this.#terrainNamed(terrain));
    }
    for (const edge of edit.edges) {
      if (edge.kind === v1.EdgeKind.OPEN) this.#edges.delete(between(edge));
      else this.#edges.set(between(edge), edge);
    }
    for (const link of edit.links) this.#links.set(link.name, link);
    for (const name of edit.removeLinks) this.#links.delete(name);
    for (const { name, enabled } of edit.switchLinks) {
      const link = this.#links.get(name);
      if (link) this.#links.set(name, { ...link, enabled });
    }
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

/** Names an edge's two cells, whichever way round they are. */
function between({ from, to }: v1.Edge): string {
  return [from, to]
    .map((cell) => `${cell?.x ?? 0},${cell?.y ?? 0}`)
    .sort()
    .join(" ");
}
