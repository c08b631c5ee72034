import type { Grid } from "@prowl/client";
import type { Terrain } from "@prowl/client/v1";

import type { Board } from "../map/board.js";
import { best } from "../map/point.js";

export type Rgb = readonly [number, number, number];

export const INK = {
  night: "#0e1116",
  text: "#e8ecf2",
  quiet: "#98a3b3",
  accent: "#f5b84a",
  light: "#fff0c8",
  you: "#ffffff",
  player: "#c5d2e6",
  fence: "#c3ccdb",
  oneWay: "#4fd1c5",
  place: "#b69cf5",
  link: "#f08fd0",
  object: "#c9a66b",
  spawner: "#e6925a",
  start: "#6fdc9a",
  goal: "#ff7b72",
  open: "#5ad1a0",
  closed: "#6c9bf5",
} as const;

const FLOOR: Rgb = [30, 36, 46];
const DEAR: Rgb = [150, 104, 52];
const CHEAP: Rgb = [104, 112, 112];
const WALL: Rgb = [76, 87, 106];
const WATER: Rgb = [28, 74, 116];
const OBSTACLE: Rgb = [84, 72, 92];
const GREEN: Rgb = [44, 104, 70];

/** Open ground with such a name leans this far toward a colour. */
const HINTS: [RegExp, Rgb, number][] = [
  [/grass|meadow|forest/i, GREEN, 0.35],
  [/marsh|swamp|bog/i, [96, 110, 40], 0.45],
  [/bridge|wood|plank/i, [140, 90, 50], 0.5],
  [/sand|beach|desert/i, [170, 150, 90], 0.4],
  [/lava|fire/i, [200, 60, 20], 0.5],
  [/snow|ice\b/i, [170, 200, 220], 0.4],
];

export function mix(from: Rgb, to: Rgb, share: number): Rgb {
  const part = (index: 0 | 1 | 2): number =>
    Math.round(from[index] + (to[index] - from[index]) * share);
  return [part(0), part(1), part(2)];
}

export const css = (color: Rgb): string => `rgb(${color.join(" ")})`;

/** By what a terrain does, with a hint from its name. */
function naturalColor({ name, cost = 1, blocksMovement, blocksSight }: Terrain): Rgb {
  const isWet = /water|river|sea\b|lake/i.test(name);
  if (blocksMovement) return blocksSight ? WALL : isWet ? WATER : OBSTACLE;
  const ground =
    cost < 1 ? mix(FLOOR, CHEAP, (1 - cost) * 0.8) : mix(FLOOR, DEAR, 1 - 7 / (cost + 6));
  if (isWet) return mix(ground, WATER, 0.5);
  if (blocksSight) return mix(ground, GREEN, 0.7);
  const [, hint, share = 0] = HINTS.find(([words]) => words.test(name)) ?? [];
  return mix(ground, hint ?? ground, share);
}

/** Those that every grid starts with, which look the same in every world. */
const STANDARD = /^(floor[2-9]?|wall|water)$/;
/** These show their cost as a number, so others need not keep clear of their many shades. */
const NUMBERED = /^floor[2-9]$/;
/** Two terrains' colours are at least this far apart, for as long as there are hues to spare. */
const APART = 20;
const HUES = Array.from({ length: 24 }, (_, index): Rgb => {
  const part = (third: number): number =>
    128 + 127 * Math.cos(index * 2.4 + (third * Math.PI * 2) / 3);
  return [part(0), part(1), part(2)];
});

const palettes = new WeakMap<Grid, Map<Terrain, Rgb>>();

/** Each terrain of a board with a colour of its own, in the grid's order. */
export function terrainColors({ grid }: Board): Map<Terrain, Rgb> {
  const known = palettes.get(grid);
  if (known && grid.terrains.every((terrain) => known.has(terrain))) return known;
  const palette = new Map<Terrain, Rgb>();
  const taken: Rgb[] = [];
  const room = ([red, green, blue]: Rgb): number =>
    Math.min(...Array.from(taken, ([r, g, b]) => Math.hypot(red - r, green - g, blue - b)));
  for (const terrain of grid.terrains) {
    const natural = naturalColor(terrain);
    const isClear = STANDARD.test(terrain.name) || room(natural) >= APART;
    const tints = isClear
      ? [natural]
      : [0.16, 0.3].flatMap((share) => HUES.map((hue) => mix(natural, hue, share)));
    const color = best(tints, (tint) => Math.min(room(tint), APART)) ?? natural;
    palette.set(terrain, color);
    if (!NUMBERED.test(terrain.name)) taken.push(color);
  }
  palettes.set(grid, palette);
  return palette;
}

/** Hunting is warm and peace is cool. */
const USUAL_ACTIONS: [string, string[]][] = [
  ["#ff5d73", ["attack", "swipe", "strike", "bite", "shoot", "spit", "cleave"]],
  ["#ff8f4d", ["chase", "charge", "assault"]],
  ["#f7cd5c", ["seek", "search", "stalk"]],
  ["#5fd9e8", ["evade", "flee", "withdraw"]],
  ["#7fd68a", ["wander"]],
  ["#b5d96a", ["graze"]],
  ["#6fa8ff", ["patrol"]],
  ["#ab93f5", ["sleep"]],
  ["#8b96a8", ["idle", "wait", "dormant", ""]],
];
const SPARE_COLORS = [
  "#f08fd0",
  "#43c6ac",
  "#d9a97a",
  "#8f9bff",
  "#e6e27a",
  "#d47af0",
  "#9fd0ff",
  "#f5b0a8",
];

const actionColors = new Map(
  USUAL_ACTIONS.flatMap(([color, actions]) => actions.map((action) => [action, color] as const)),
);

/** An action that a brain has named takes the next spare colour, and keeps it. */
export function actionColor(action: string): string {
  let color = actionColors.get(action);
  if (color === undefined) {
    color = SPARE_COLORS[actionColors.size % SPARE_COLORS.length] ?? INK.text;
    actionColors.set(action, color);
  }
  return color;
}

const SIDE_COLORS = new Map([
  ["red", "#ff3b30"],
  ["blue", "#2f7bff"],
  ["green", "#22c55e"],
  ["yellow", "#ffe11a"],
]);
const SPARE_SIDE_COLORS = ["#ffffff", "#e040fb", "#00e5d0", "#ff9500", "#a3e635", "#8d6e63"];
const spareSides = new Map<string, string>();

/** A faction that is named for a colour has that. Any other takes the next spare one, and keeps it. */
export function factionColor(faction: string): string {
  let color = SIDE_COLORS.get(faction) ?? spareSides.get(faction);
  if (color === undefined) {
    color = SPARE_SIDE_COLORS[spareSides.size % SPARE_SIDE_COLORS.length] ?? INK.text;
    spareSides.set(faction, color);
  }
  return color;
}
