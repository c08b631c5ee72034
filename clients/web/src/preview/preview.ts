import type { Client } from "@prowl/client";
import { Stagger, Topology } from "@prowl/client/v1";
import { batch, computed, effect, signal } from "@preact/signals";

import { Board } from "../map/board.js";
import { Camera } from "../map/camera.js";
import { Layout } from "../map/layout.js";
import { boxAround } from "../map/point.js";
import type { Point } from "../map/point.js";
import type { Surface } from "../map/surface.js";
import { messageOf, notify } from "../notices.js";
import type { Tool } from "../tools/tool.js";
import { createWorld, worldIdOf } from "../world/creation.js";
import { coalesced } from "../world/repeat.js";
import type { WorldPlan } from "../world/samples.js";
import { kindOf, uploadOf } from "./files.js";
import type { Given, Kind } from "./files.js";
import { tileTerms } from "./rule.js";
import { surveyOf } from "./survey.js";
import type { Survey } from "./survey.js";
import { tryMap } from "./trial.js";
import type { Trial } from "./trial.js";

const STAGGERS = new Map([
  ["odd rows", Stagger.ODD_ROWS],
  ["even rows", Stagger.EVEN_ROWS],
  ["odd columns", Stagger.ODD_COLUMNS],
  ["even columns", Stagger.EVEN_COLUMNS],
]);

interface Shape {
  topology?: Topology;
  stagger?: Stagger;
}

const shifted = (name: string, topology: Topology): [string, Shape][] =>
  [...STAGGERS].map(([lines, stagger]) => [`${name}, ${lines}`, { topology, stagger }]);

export const SHAPES = new Map<string, Shape>([
  ["Squares", {}],
  ["Isometric", { topology: Topology.ISOMETRIC }],
  ...shifted("Staggered", Topology.STAGGERED),
  ...shifted("Hexagons", Topology.HEX),
]);

export const MAP_KINDS: Kind[] = ["Tiled map", "LDtk project", "plain map", "picture"];

/** What the user has said blocks in each map, by its path. It outlasts the preview, though not the page. */
const remembered = new Map<
  string,
  { ticked: ReadonlySet<string>; tiles: ReadonlySet<number>; typed: string }
>();

function toggled<T>(set: ReadonlySet<T>, item: T): Set<T> {
  const next = new Set(set);
  if (!next.delete(item)) next.add(item);
  return next;
}

/** A map that is not a world yet: its files, what the user says blocks, and what the server makes of that. */
export class Preview implements Surface {
  readonly camera = new Camera();
  readonly cursor = signal<Point | undefined>(undefined);
  readonly board = signal<Board | undefined>(undefined);
  readonly tool: Tool = {
    click: (cell) => {
      const tile = this.survey.value?.tileAt?.(cell);
      if (tile !== undefined) this.toggleTile(tile);
    },
  };

  /** The path of the file that is looked at. */
  readonly mapPath = signal("");
  readonly name = signal("");
  readonly shape = signal("Squares");
  readonly ticked = signal<ReadonlySet<string>>(new Set(["auto"]));
  readonly tickedTiles = signal<ReadonlySet<number>>(new Set());
  /** Terms that the user has typed, one on each line. */
  readonly typed = signal("");
  readonly leftOutBrains = signal<ReadonlySet<string>>(new Set());
  readonly showsArt = signal(true);

  readonly survey = signal<Survey | undefined>(undefined);
  readonly trial = signal<Trial | undefined>(undefined);
  readonly error = signal<string | undefined>(undefined);
  readonly isTrying = signal(true);

  readonly #client: Client;
  readonly #files = signal<ReadonlyMap<string, Given & { kind: Kind }>>(new Map());
  readonly #closing = new AbortController();
  #level = "";
  readonly closed = this.#closing.signal;

  readonly terms = computed(() => {
    const typed = this.typed.value.split("\n").map((line) => line.trim());
    const terms = new Set([
      ...this.ticked.value,
      ...tileTerms(this.tickedTiles.value),
      ...typed.filter(Boolean),
    ]);
    return terms.size > 0 ? [...terms] : ["none"];
  });

  constructor(client: Client) {
    this.#client = client;
    const stop = effect(() => {
      if (this.survey.value && this.terms.value.length > 0 && this.shape.value)
        void this.tryAgain();
    });
    this.closed.addEventListener("abort", stop);
  }

  /** The paths of the files that may be the map. */
  get maps(): string[] {
    const [tiled = [], ldtk = [], plain = [], pictures = []] = MAP_KINDS.map((kind) =>
      this.#pathsOf(kind),
    );
    const edited = [...tiled, ...ldtk];
    // Beside an editor's map, a picture is its art.
    return [...edited, ...plain, ...(edited.length > 0 ? [] : pictures)];
  }

  get brains(): string[] {
    return this.#pathsOf("brain");
  }

  /** A file of a path that it has already takes that one's place. What is ticked stays. */
  async add(files: Given[]): Promise<void> {
    const sorted = await Promise.all(
      files.map(async (given) => ({ ...given, kind: await kindOf(given) })),
    );
    this.#files.value = new Map([
      ...this.#files.value,
      ...sorted.map((each) => [each.path, each] as const),
    ]);
    if (this.mapPath.value) await this.#survey();
    else await this.choose(this.maps[0] ?? files[0]?.path ?? "");
  }

  async choose(path: string): Promise<void> {
    this.#remember();
    const {
      ticked = new Set(["auto"]),
      tiles = new Set<number>(),
      typed = "",
    } = remembered.get(path) ?? {};
    batch(() => {
      this.mapPath.value = path;
      this.name.value = worldIdOf(path.split("/").at(-1) ?? "");
      this.ticked.value = ticked;
      this.tickedTiles.value = tiles;
      this.typed.value = typed;
      this.survey.value = this.trial.value = this.board.value = this.error.value = undefined;
    });
    this.camera.fit();
    await this.#survey();
  }

  async chooseLevel(name: string): Promise<void> {
    this.#level = name;
    this.camera.fit();
    await this.#survey();
  }

  toggle(term: string): void {
    this.ticked.value = toggled(this.ticked.value, term);
  }

  toggleTile(tile: number): void {
    this.tickedTiles.value = toggled(this.tickedTiles.value, tile);
  }

  toggleBrain(path: string): void {
    this.leftOutBrains.value = toggled(this.leftOutBrains.value, path);
  }

  /** A rule that the server refuses leaves the last picture in view. */
  readonly tryAgain = coalesced(async () => {
    const [survey, terms, shape] = [this.survey.peek(), this.terms.peek(), this.shape.peek()];
    if (!survey || this.closed.aborted) return;
    this.isTrying.value = true;
    try {
      const trial =
        survey.missing.length > 0 ? undefined : await tryMap(this.#client, await this.#plan());
      if (survey === this.survey.peek()) this.#show(trial);
    } catch (error) {
      if (survey === this.survey.peek()) this.error.value = messageOf(error);
    }
    this.isTrying.value =
      survey !== this.survey.peek() || terms !== this.terms.peek() || shape !== this.shape.peek();
  });

  /** Gives the new world's id. The preview stays as it is if the world is refused. */
  async create(): Promise<string | undefined> {
    try {
      const wanted = this.brains.filter((path) => !this.leftOutBrains.value.has(path));
      const brains = await Promise.all(
        wanted.flatMap((path) => this.#files.value.get(path) ?? []).map(uploadOf),
      );
      const { worldId, warnings } = await createWorld(this.#client, {
        ...(await this.#plan()),
        brains,
      });
      const unseen = warnings.filter(
        (warning) => !this.trial.value?.made.warnings.includes(warning),
      );
      if (unseen.length > 0) notify("warning", unseen.join("\n"));
      return worldId;
    } catch (error) {
      this.error.value = messageOf(error);
      return undefined;
    }
  }

  close(): void {
    this.#remember();
    this.#closing.abort();
  }

  readonly #survey = coalesced(async () => {
    const map = this.#files.value.get(this.mapPath.value);
    const survey = map && (await surveyOf(map, [...this.#files.value.values()], this.#level));
    if (!survey || map.path !== this.mapPath.value) return;
    batch(() => {
      this.survey.value = survey;
      if (survey.missing.length > 0) return;
      // The file may have changed, and what it no longer has could not be unticked.
      const offered = [
        "auto",
        ...Object.values(survey.groups).flatMap((group) => group.map(({ term }) => term)),
      ];
      this.ticked.value = new Set([...this.ticked.value].filter((term) => offered.includes(term)));
      this.tickedTiles.value = new Set(
        [...this.tickedTiles.value].filter((tile) => survey.tiles.has(tile)),
      );
    });
  });

  #remember(): void {
    remembered.set(this.mapPath.peek(), {
      ticked: this.ticked.peek(),
      tiles: this.tickedTiles.peek(),
      typed: this.typed.peek(),
    });
  }

  async #plan(): Promise<WorldPlan> {
    const { needed = [], hasShape, level } = this.survey.peek() ?? {};
    const geometry = hasShape ? {} : SHAPES.get(this.shape.peek());
    const collision = this.terms.peek();
    const files = await Promise.all(needed.map(uploadOf));
    return {
      worldId: this.name.peek().trim(),
      map: { case: "mapFiles", value: { files, geometry, collision, level } },
    };
  }

  #show(trial: Trial | undefined): void {
    const grid = trial?.grid;
    const board =
      grid && new Board(grid, new Layout(grid.geometry.topology, grid.geometry.stagger));
    batch(() => {
      if (board) this.camera.extent.value = boxAround(board.layout.outline(board.grid.bounds));
      this.board.value = board;
      this.trial.value = trial;
      this.error.value = undefined;
    });
  }

  #pathsOf(kind: Kind): string[] {
    return [...this.#files.value.values()]
      .flatMap((each) => (each.kind === kind ? each.path : []))
      .sort();
  }
}
