import { create } from "@bufbuild/protobuf";
import { GridEditSchema } from "@prowl/client/v1";
import type { Terrain } from "@prowl/client/v1";
import { signal } from "@preact/signals";

import type { Board } from "../map/board.js";
import { between, cellsOf, grown, length, minus, nameOf, overlap } from "../map/point.js";
import type { Point } from "../map/point.js";
import { attempt } from "../notices.js";
import { ask } from "../question.js";
import { counted } from "../ui/controls.js";
import type { History } from "../world/history.js";
import type { Session } from "../world/session.js";
import type { Drag, Tool } from "./tool.js";

const MOST_PAINTS_IN_EDIT = 10_000;

type Definition = Omit<Terrain, "$typeName" | "variantOf">;

/** A cell that a stroke changed. */
interface Dab {
  cell: Point;
  before: string;
  after: string;
}

/** Paints terrain, in strokes that can be undone. */
export class Brush implements Tool {
  readonly terrain = signal("wall");
  /** In cells across. */
  readonly size = signal(1);
  readonly #session: Session;
  readonly #history: History;

  constructor(session: Session, history: History) {
    this.#session = session;
    this.#history = history;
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
    const after = this.terrain.value;
    const unsent = new Map<string, Point>();
    const stroke: Dab[] = [];
    const send = async (): Promise<void> => {
      const dabs = [...unsent.values()]
        .map((cell) => ({ cell, before: this.#terrainAt(cell) ?? after, after }))
        .filter(({ before }) => before !== after);
      unsent.clear();
      if (dabs.length === 0) return;
      await this.#paint(dabs, "before", "after");
      if (stroke.length === 0) {
        this.#history.record({
          name: "the stroke",
          undo: () => this.#paint(stroke, "after", "before"),
          redo: () => this.#paint(stroke, "before", "after"),
        });
      }
      for (const dab of dabs) stroke.push(dab);
    };
    let last = start;
    const drag = (to: Point): void => {
      const board = this.#session.board.value;
      if (!board) return;
      // The view has gone to another level in the middle of the stroke.
      if (!board.has(last)) last = to;
      for (const cell of lineOf(board, last, to).flatMap((each) => this.footprint(each)))
        unsent.set(nameOf(cell), cell);
      last = to;
      attempt(this.#history.inTurn(send));
    };
    drag(start);
    return drag;
  }

  /** A name that is in use changes every cell that has it, so the user is asked first. */
  async addTerrain(terrain: Definition): Promise<void> {
    const { name } = terrain;
    const { terrains = [], levels = [] } = this.#session.board.value?.grid ?? {};
    const index = terrains.findIndex((each) => each.name === name);
    const old = terrains[index];
    const variantOf = old?.variantOf ?? "";
    const define = (as: Definition): Promise<void> =>
      this.#session.edit(create(GridEditSchema, { terrains: [{ ...as, variantOf }] }));
    if (old) {
      let used = 0;
      for (const { cells } of levels) for (const each of cells) used += Number(each === index);
      const agrees = await ask({
        title: `Change the terrain ${name}?`,
        text: `The map already has ${name}, in ${counted(used, "cell")}. It would change from "${effectOf(old)}" to "${effectOf(terrain)}".`,
        yes: "Change it",
      });
      if (!agrees) return;
      await this.#history.perform({
        name: `the change to ${name}`,
        undo: () => define(old),
        redo: () => define(terrain),
      });
    } else {
      await define(terrain);
    }
    this.terrain.value = name;
  }

  #terrainAt(cell: Point): string | undefined {
    return this.#session.board.value?.terrainAt(cell)?.name;
  }

  /** It leaves the cells that someone else has painted since. */
  async #paint(dabs: Dab[], from: "before" | "after", to: "before" | "after"): Promise<void> {
    const unsent = dabs
      .filter((dab) => this.#terrainAt(dab.cell) === dab[from])
      .map((dab) => ({ area: { ...dab.cell, width: 1, height: 1 }, terrain: dab[to] }));
    while (unsent.length > 0) {
      const paints = unsent.splice(0, MOST_PAINTS_IN_EDIT);
      await this.#session.edit(create(GridEditSchema, { paints }));
    }
  }
}

export function effectOf({
  cost = 1,
  blocksMovement,
  blocksSight,
}: Definition): string {
  if (blocksMovement) return blocksSight ? "stops feet and sight" : "stops feet";
  return `cost ${cost}${blocksSight ? ", stops sight" : ""}`;
}

/** The cells that a quick hand passed over. */
function lineOf({ layout }: Board, from: Point, to: Point): Point[] {
  const [start, end] = [layout.center(from), layout.center(to)];
  const samples = Math.ceil(length(minus(end, start)) * 2) || 1;
  return Array.from({ length: samples }, (_, index) =>
    layout.cellAt(between(start, end, (index + 1) / samples)),
  );
}
