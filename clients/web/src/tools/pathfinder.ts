import { ConnectError } from "@prowl/client";
import type { Path, PathQuery } from "@prowl/client";
import { Algorithm } from "@prowl/client/v1";
import { batch, effect, signal } from "@preact/signals";

import { INK } from "../draw/colors.js";
import type { Pen } from "../draw/pen.js";
import { annotateSearch, drawPin, drawRoute, drawSearch } from "../draw/search.js";
import { same } from "../map/point.js";
import type { Point } from "../map/point.js";
import { attempt } from "../notices.js";
import { coalesced } from "../world/repeat.js";
import type { Session } from "../world/session.js";
import { Playback } from "./playback.js";
import type { Drag, Tool } from "./tool.js";

export const ALGORITHMS = new Map([
  [Algorithm.ASTAR, "A*"],
  [Algorithm.JPS, "Jump point"],
  [Algorithm.DIJKSTRA, "Dijkstra"],
  [Algorithm.CLASSIC, "Textbook A*"],
  [Algorithm.DIRECT, "Direct"],
  [Algorithm.LINE, "Line"],
]);

export interface Comparison {
  answers: ReadonlyMap<Algorithm, Path | ConnectError | undefined>;
  /** The answer of the chosen algorithm, and its search. */
  path: Path | undefined;
  playback: Playback;
}

/** Asks every algorithm for the way between two cells, and again whenever the grid changes. */
export class Pathfinder implements Tool {
  readonly start = signal<Point | undefined>(undefined);
  readonly goal = signal<Point | undefined>(undefined);
  readonly algorithm = signal(Algorithm.ASTAR);
  readonly size = signal(1);
  readonly comparison = signal<Comparison | undefined>(undefined);
  readonly #session: Session;
  /** A new question plays its search. A dragged end or an edit shows the outcome at once. */
  #playsNext = false;

  constructor(session: Session) {
    this.#session = session;
    const stop = effect(() => {
      if (session.board.value && this.#query) attempt(this.#compare());
    });
    session.closed.addEventListener("abort", stop);
  }

  click(cell: Point): void {
    if (this.start.value && !this.goal.value) {
      this.#playsNext = true;
      this.goal.value = cell;
    } else {
      this.cancel();
      this.start.value = cell;
    }
  }

  grab(cell: Point): Drag | undefined {
    const end = [this.goal, this.start].find(({ value }) => value && same(value, cell));
    return end && ((to) => (end.value = to));
  }

  choose(algorithm: Algorithm): void {
    this.#playsNext = true;
    this.algorithm.value = algorithm;
  }

  cancel(): void {
    this.comparison.value?.playback.pause();
    batch(() => (this.start.value = this.goal.value = this.comparison.value = undefined));
  }

  draw(pen: Pen): void {
    if (this.comparison.value) {
      const { answers, path, playback } = this.comparison.value;
      const events = playback.standing.value;
      drawSearch(pen, events);
      if (playback.isOver) {
        for (const other of answers.values()) {
          if (other && !(other instanceof ConnectError))
            drawRoute(pen, other.cells, `${INK.text}50`, [2, 6]);
        }
        drawRoute(pen, path?.cells ?? [], `${INK.accent}c0`);
      } else {
        const newest = events.slice(-1).flatMap(({ cell }) => cell ?? []);
        pen.border(newest, () => true, INK.text, 1.5);
      }
      annotateSearch(pen, events, playback.isOver ? (path?.cells ?? []) : []);
    }
    if (this.start.value) drawPin(pen, this.start.value, "A", INK.start);
    if (this.goal.value) drawPin(pen, this.goal.value, "B", INK.goal);
  }

  get #query(): PathQuery | undefined {
    const [start, goal] = [this.start.value, this.goal.value];
    const mover = this.size.value > 1 ? { size: this.size.value } : undefined;
    return start && goal && { start, goals: [goal], mover, algorithm: this.algorithm.value };
  }

  readonly #compare = coalesced(async () => {
    const query = this.#query;
    if (!query) return;
    const algorithms = [...ALGORITHMS.keys()];
    // A trace can change which algorithm runs, so the answers are asked for without one.
    const queries = [
      ...algorithms.map((algorithm) => ({ ...query, algorithm })),
      { ...query, trace: true },
    ];
    const results = await this.#session.client.findPaths(this.#session.worldId, queries);
    if (!this.goal.value) return;
    const answers = new Map(algorithms.map((algorithm, index) => [algorithm, results[index]]));
    const [answer, traced] = [answers.get(query.algorithm ?? Algorithm.ASTAR), results.at(-1)].map(
      (result) => (result instanceof ConnectError ? undefined : result),
    );
    const isSameSearch =
      traced?.algorithm === answer?.algorithm && traced?.expansions === answer?.expansions;
    const path = isSameSearch ? traced : answer;
    const playback = new Playback(path?.trace?.events ?? []);
    if (this.#playsNext && !matchMedia("(prefers-reduced-motion)").matches) playback.play();
    this.#playsNext = false;
    this.comparison.value?.playback.pause();
    this.comparison.value = { answers, path, playback };
  });
}
