import { create } from "@bufbuild/protobuf";
import { GridEditSchema } from "@prowl/client/v1";
import type { Terrain } from "@prowl/client/v1";
import { signal } from "@preact/signals";

import type { Board } from "../map/board.js";
import { between, cellsOf, grown, length, minus, nameOf, overlap } from "../map/point.js";
import type { Point } from "../map/point.js";
import { attempt } from "../notices.js";
import { coalesced } from "../world/repeat.js";
import type { Session } from "../world/session.js";
import type { Drag, Tool } from "./tool.js";

const MOST_PAINTS_IN_EDIT = 10_000;
const MOST_UNDOS = 100;

interface Dab {
  cell: Point;
  terrain: string;
}

/** Paints terrain, in strokes that can be undone. */
export class Brush implements Tool {
  readonly terrain = signal("wall");
  /** In cells across. */
  readonly size = signal(1);
  /** For each stroke, what it covered. */
  readonly undos = signal<readonly Dab[][]>([]);
  readonly #session: Session;
  #unsent: Dab[] = [];

  constructor(session: Session) {
    this.#session = session;
  }

  footprint(center: Point): Point[] {
    const board = this.#session.board.value;
    if (!board) return [];
    const { layout, grid } = board;
    // Upright, a diamond is the square root of 2 from its neighbours.
    const reach = (this.size.value / 2) * length(layout.upright(layout.sides[0]?.across ?? center));
    const near = overlap(grown({ ...center, width: 1, height: 1 }, this.size.value), grid.bounds);
    const away = (cell: Point): number =>
      length(layout.upright(minus(layout.center(cell), layout.center(center))));
    return [...cellsOf(near)].filter((cell) => away(cell) <= reach);
  }

  grab(start: Point): Drag {
    const covered: Dab[] = [];
    const visited = new Set<string>();
    let last = start;
    const drag = (to: Point): void => {
      const board = this.#session.board.value;
      if (!board) return;
      const terrain = this.terrain.value;
      for (const cell of lineOf(board, last, to).flatMap((each) => this.footprint(each))) {
        const before = board.grid.terrainAt(cell)?.name ?? terrain;
        if (before === terrain || visited.has(nameOf(cell))) continue;
        if (covered.length === 0)
          this.undos.value = [...this.undos.value, covered].slice(-MOST_UNDOS);
        visited.add(nameOf(cell));
        covered.push({ cell, terrain: before });
        this.#unsent.push({ cell, terrain });
      }
      last = to;
      attempt(this.#send());
    };
    drag(start);
    return drag;
  }

  undo(): void {
    this.#unsent = this.#unsent.concat(this.undos.value.at(-1) ?? []);
    this.undos.value = this.undos.value.slice(0, -1);
    attempt(this.#send());
  }

  async addTerrain(terrain: Omit<Terrain, "$typeName">): Promise<void> {
    await this.#session.edit(create(GridEditSchema, { terrains: [terrain] }));
    this.terrain.value = terrain.name;
  }

  readonly #send = coalesced(async () => {
    while (this.#unsent.length > 0) {
      const paints = this.#unsent
        .splice(0, MOST_PAINTS_IN_EDIT)
        .map(({ cell, terrain }) => ({ area: { ...cell, width: 1, height: 1 }, terrain }));
      await this.#session.edit(create(GridEditSchema, { paints }));
    }
  });
}

/** The cells that a quick hand passed over. */
function lineOf({ layout }: Board, from: Point, to: Point): Point[] {
  const [start, end] = [layout.center(from), layout.center(to)];
  const samples = Math.ceil(length(minus(end, start)) * 2) || 1;
  return Array.from({ length: samples }, (_, index) =>
    layout.cellAt(between(start, end, (index + 1) / samples)),
  );
}
