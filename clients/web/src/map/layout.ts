import { Stagger, Topology } from "@prowl/client/v1";

import { boxAround, cornersOf, grown, length, minus, plus, times } from "./point.js";
import type { Point, Rect } from "./point.js";

const HEX_PITCH = Math.sqrt(3) / 2;
const HEX_TIP = 1 / Math.sqrt(3);

/** The tile that a topology repeats. */
interface Tile {
  /** Where one more column and one more row lead, before any line is shifted. */
  column: Point;
  row: Point;
  /** In order round the centre, from the corner at which a large body is anchored. */
  corners: Point[];
}

const at = (x: number, y: number): Point => ({ x, y });
const transposed = ({ x, y }: Point): Point => at(y, x);

function tileOf(topology: Topology, byColumns: boolean): Tile {
  const diamond = [at(0, -0.5), at(1, 0), at(0, 0.5), at(-1, 0)];
  if (topology === Topology.ISOMETRIC) {
    return { column: at(1, 0.5), row: at(-1, 0.5), corners: diamond };
  }
  if (topology === Topology.STAGGERED) {
    return byColumns
      ? { column: at(1, 0), row: at(0, 1), corners: [...diamond.slice(3), ...diamond.slice(0, 3)] }
      : { column: at(2, 0), row: at(0, 0.5), corners: diamond };
  }
  if (topology === Topology.HEX) {
    const half = [at(0, -HEX_TIP), at(0.5, -HEX_TIP / 2), at(0.5, HEX_TIP / 2)];
    const corners = [...half, ...half.map((corner) => times(corner, -1))];
    return byColumns
      ? { column: at(HEX_PITCH, 0), row: at(0, 1), corners: corners.map(transposed) }
      : { column: at(1, 0), row: at(0, HEX_PITCH), corners };
  }
  const corners = cornersOf({ x: -0.5, y: -0.5, width: 1, height: 1 });
  return { column: at(1, 0), row: at(0, 1), corners };
}

/** A side of a cell: its ends from the cell's centre, and the way to the centre across it. */
export interface Side {
  from: Point;
  to: Point;
  across: Point;
}

/**
 * Where the cells of a topology lie on the plane. A cell is about one unit across, and the centre
 * of (0,0) is at the origin unless its line is shifted.
 */
export class Layout {
  readonly column: Point;
  readonly row: Point;
  readonly corners: readonly Point[];
  readonly sides: readonly Side[];
  readonly isHex: boolean;
  /** Which lines are shifted by half a cell, if any. */
  readonly shifts: "rows" | "columns" | undefined;
  /** How much flatter than true the cells are drawn: diamonds are squares at half their height. */
  readonly squash: number;
  readonly #shiftedParity: number;

  constructor(topology: Topology, stagger: Stagger) {
    const byColumns = stagger === Stagger.ODD_COLUMNS || stagger === Stagger.EVEN_COLUMNS;
    const { column, row, corners } = tileOf(topology, byColumns);
    this.column = column;
    this.row = row;
    this.corners = corners;
    this.sides = corners.map((from, index) => {
      const to = corners[(index + 1) % corners.length] ?? from;
      return { from, to, across: plus(from, to) };
    });
    this.isHex = topology === Topology.HEX;
    const isShifted = this.isHex || topology === Topology.STAGGERED;
    this.shifts = isShifted ? (byColumns ? "columns" : "rows") : undefined;
    this.squash = topology === Topology.ISOMETRIC || topology === Topology.STAGGERED ? 0.5 : 1;
    this.#shiftedParity = stagger === Stagger.EVEN_ROWS || stagger === Stagger.EVEN_COLUMNS ? 0 : 1;
  }

  /** In cells: 0 or a half. */
  shiftOf(line: number): number {
    return this.shifts && (line & 1) === this.#shiftedParity ? 0.5 : 0;
  }

  /** Columns and rows onto the plane, as if no line were shifted. */
  project({ x, y }: Point): Point {
    return at(x * this.column.x + y * this.row.x, x * this.column.y + y * this.row.y);
  }

  unproject({ x, y }: Point): Point {
    const { column, row } = this;
    const area = column.x * row.y - column.y * row.x;
    return at((x * row.y - y * row.x) / area, (y * column.x - x * column.y) / area);
  }

  center(cell: Point): Point {
    if (!this.shifts) return this.project(cell);
    return this.shifts === "rows"
      ? this.project(at(cell.x + this.shiftOf(cell.y), cell.y))
      : this.project(at(cell.x, cell.y + this.shiftOf(cell.x)));
  }

  cellAt(point: Point): Point {
    const flat = this.unproject(point);
    if (!this.shifts) return at(Math.floor(flat.x + 0.5), Math.floor(flat.y + 0.5));
    const asRows = this.shifts === "rows" ? (cell: Point): Point => cell : transposed;
    const { x: along, y: across } = asRows(flat);
    const inLine = (line: number): Point =>
      asRows(at(Math.floor(along - this.shiftOf(line) + 0.5), line));
    const before = inLine(Math.floor(across));
    const after = inLine(Math.floor(across) + 1);
    const away = (cell: Point): number => length(this.upright(minus(this.center(cell), point)));
    return away(before) <= away(after) ? before : after;
  }

  /** Undoes the squash, so that lengths and angles are true. */
  upright({ x, y }: Point): Point {
    return at(x, y / this.squash);
  }

  /** The cell whose centre is that far from this one's. */
  beyond(cell: Point, step: Point): Point {
    const { x, y } = this.cellAt(plus(this.center(cell), step));
    return { x, y, z: cell.z };
  }

  /** From the centre of a body's anchor cell to its own, and how many cells it is across. */
  body(size: number): { offset: Point; span: number } {
    if (this.isHex) return { offset: at(0, 0), span: 2 * size - 1 };
    return { offset: times(this.corners[0] ?? at(0, 0), 1 - size), span: size };
  }

  /** The corners of a block of cells, on the plane. */
  outline(cells: Rect): Point[] {
    const { x, y, width, height } = grown(cells, this.shifts ? 0.5 : 0);
    const flat = { x: x - (this.shifts === "rows" ? 0.25 : 0.5), width, height };
    const corners = cornersOf({ ...flat, y: y - (this.shifts === "columns" ? 0.25 : 0.5) });
    return corners.map((corner) => this.project(corner));
  }

  /** A block that holds every cell which touches this part of the plane. */
  cellsUnder(part: Rect): Rect {
    return grown(boxAround(cornersOf(part).map((corner) => this.cellAt(corner))), 2);
  }
}
