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
import { joinNeeds, surveyOf } from "./survey.js";
import type { Needs, Survey } from "./survey.js";
import { tryMap } from "./trial.js";
import type { Trial } from "./trial.js";
import { levelNames } from "./world.js";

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

export const MAP_KINDS: Kind[] = [
  "Tiled world",
  "Tiled map",
  "LDtk project",
  "plain map",
  "picture",
];

/** What the user has said blocks in each map, by its path. It outlasts the preview, though not the page. */
const remembered = new Map<string, Marks>();

interface Marks {
  ticked: ReadonlySet<string>;
  tiles: ReadonlySet<number>;
  typed: string;
}

const UNMARKED: Marks = { ticked: new Set(["auto"]), tiles: new Set(), typed: "" };

function termsOf({ ticked, tiles, typed }: Marks): string[] {
  const lines = typed.split("\n").map((line) => line.trim());
  const terms = new Set([...ticked, ...tileTerms(tiles), ...lines.filter(Boolean)]);
  return terms.size > 0 ? [...terms] : ["none"];
}

/** What the world needs to know of one of its maps. */
type Part = Needs & Pick<Survey, "hasShape" | "levels">;

function toggled<T>(set: ReadonlySet<T>, item: T): Set<T> {
  const next = new Set(set);
  if (!next.delete(item)) next.add(item);
  return next;
}

/** Maps that are not a world yet: their files, what the user says blocks, and what the server makes of that. */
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
  /** The paths of the maps that make the world, besides the one that is looked at. */
  readonly joined = signal<ReadonlySet<string>>(new Set());
  /** Of a file with several levels, whether the world is to have only the one that is looked at. */
  readonly isOfOneLevel = signal(false);
  /** What any of the world's maps refers to, and was not given. */
  readonly missing = signal<readonly string[]>([]);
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
  readonly #parts = new Map<string, Promise<Part>>();
  #level = "";
  readonly closed = this.#closing.signal;

  readonly terms = computed(() => termsOf(this.#marks));

  /** A new one comes with each change to anything that the server would make a difference of. */
  readonly #wish = computed(() => ({
    survey: this.survey.value,
    terms: this.terms.value,
    shape: this.shape.value,
    paths: this.worldMaps,
    isOfOneLevel: this.isOfOneLevel.value,
  }));

  constructor(client: Client) {
    this.#client = client;
    const stop = effect(() => {
      if (this.#wish.value.survey) void this.tryAgain();
    });
    this.closed.addEventListener("abort", stop);
  }

  /** The paths of the files that may be the map. */
  get maps(): string[] {
    const [worlds = [], tiled = [], ldtk = [], plain = [], pictures = []] = MAP_KINDS.map((kind) =>
      this.#pathsOf(kind),
    );
    const edited = [...worlds, ...tiled, ...ldtk];
    // Beside an editor's map, a picture is its art.
    return [...edited, ...plain, ...(edited.length > 0 ? [] : pictures)];
  }

  /** The paths of the world's maps, in the order of their levels. */
  get worldMaps(): string[] {
    const shown = this.mapPath.value;
    const paths = this.joinable.filter((path) => path === shown || this.joined.value.has(path));
    return paths.includes(shown) ? paths : [shown];
  }

  /** A Tiled world lists its own maps, so it joins no others. */
  get joinable(): string[] {
    return this.maps.filter((path) => this.#files.value.get(path)?.kind !== "Tiled world");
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
    this.#parts.clear();
    // Maps that were picked out one by one are meant together. A folder may hold any others too.
    const picked = sorted.filter(({ path }) => !path.includes("/") && this.joinable.includes(path));
    if (this.joinable.length === this.maps.length && picked.length > 0) {
      const paths = [this.mapPath.value, ...this.joined.value, ...picked.map(({ path }) => path)];
      this.joined.value = new Set(paths);
    }
    if (this.mapPath.value) await this.#survey();
    else await this.choose(this.maps[0] ?? files[0]?.path ?? "");
  }

  /** Makes these the world's maps, and looks at the first unless it is looking at one of them. */
  async join(paths: string[]): Promise<void> {
    const [first] = paths;
    this.joined.value = new Set(paths.length > 1 ? paths : []);
    if (first !== undefined && !paths.includes(this.mapPath.value)) await this.choose(first);
  }

  async choose(path: string): Promise<void> {
    this.#remember();
    const { ticked, tiles, typed } = remembered.get(path) ?? UNMARKED;
    const isSameWorld =
      this.name.value !== "" && this.worldMaps.length > 1 && this.worldMaps.includes(path);
    batch(() => {
      this.mapPath.value = path;
      this.isOfOneLevel.value = false;
      if (!isSameWorld) this.name.value = worldIdOf(path.split("/").at(-1) ?? "");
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
    const wish = this.#wish.peek();
    const { survey, paths } = wish;
    if (!survey || this.closed.aborted) return;
    const isWanted = (): boolean => survey === this.survey.peek();
    this.isTrying.value = true;
    try {
      const parts = await this.#partsOf(paths);
      const { missing } = joinNeeds(parts);
      if (isWanted()) this.missing.value = missing;
      const trial = missing.length > 0 ? undefined : await tryMap(this.#client, await this.#plan());
      const earlier = parts.slice(0, paths.indexOf(this.mapPath.peek()));
      const z = earlier.reduce((sum, { levels }) => sum + (levels?.length ?? 1), 0);
      const own = survey.levels?.indexOf(survey.level ?? "") ?? 0;
      if (isWanted()) this.#show(trial, z + own);
    } catch (error) {
      if (isWanted()) this.error.value = messageOf(error);
    }
    this.isTrying.value = wish !== this.#wish.peek();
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
      // One rule holds for all the levels of a file, and the others may have what this one lacks.
      if (survey.missing.length > 0 || (survey.levels?.length ?? 1) > 1) return;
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

  get #marks(): Marks {
    return { ticked: this.ticked.value, tiles: this.tickedTiles.value, typed: this.typed.value };
  }

  #remember(): void {
    remembered.set(this.mapPath.peek(), this.#marks);
  }

  /** One after another, since each may take much memory while it is read. */
  async #partsOf(paths: readonly string[]): Promise<Part[]> {
    const files = this.#files.peek();
    const read = async (map: Given): Promise<Part> => {
      const { needed, missing, hasShape, levels } = await surveyOf(map, [...files.values()], "");
      return { needed, missing, hasShape, levels };
    };
    const parts = [];
    for (const map of paths.flatMap((path) => files.get(path) ?? [])) {
      const shown = map.path === this.mapPath.peek() ? this.survey.peek() : undefined;
      if (!shown && !this.#parts.has(map.path)) this.#parts.set(map.path, read(map));
      parts.push(shown ?? (await this.#parts.get(map.path)));
    }
    return parts.flatMap((part) => part ?? []);
  }

  async #plan(): Promise<WorldPlan> {
    this.#remember();
    const { survey, terms, shape, paths, isOfOneLevel } = this.#wish.peek();
    const parts = await this.#partsOf(paths);
    const geometry = parts.every(({ hasShape }) => hasShape) ? {} : SHAPES.get(shape);
    const files = await Promise.all(joinNeeds(parts).needed.map(uploadOf));
    const names = levelNames(paths);
    const levels = paths.map((file, index) => ({
      file,
      name: parts[index]?.levels ? "" : names[index],
      collision: termsOf(remembered.get(file) ?? UNMARKED),
    }));
    const alone = { collision: terms, level: isOfOneLevel ? survey?.level : "" };
    return {
      worldId: this.name.peek().trim(),
      map: {
        case: "mapFiles",
        value: { files, geometry, ...(paths.length > 1 ? { levels } : alone) },
      },
    };
  }

  #show(trial: Trial | undefined, z: number): void {
    const grid = trial?.grid;
    const board =
      grid && new Board(grid, new Layout(grid.geometry.topology, grid.geometry.stagger)).on(z);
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
