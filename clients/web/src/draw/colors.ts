import type { Terrain } from "@prowl/client/v1";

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

export function mix(from: Rgb, to: Rgb, share: number): Rgb {
  const part = (index: 0 | 1 | 2): number =>
    Math.round(from[index] + (to[index] - from[index]) * share);
  return [part(0), part(1), part(2)];
}

export const css = (color: Rgb): string => `rgb(${color.join(" ")})`;

/** By what a terrain does, with a hint from its name. */
export function terrainColor({ name, cost = 1, blocksMovement, blocksSight }: Terrain): Rgb {
  const isWet = /water|river|sea\b|lake/i.test(name);
  if (blocksMovement) return blocksSight ? WALL : isWet ? WATER : OBSTACLE;
  const ground =
    cost < 1 ? mix(FLOOR, CHEAP, (1 - cost) * 0.8) : mix(FLOOR, DEAR, 1 - 7 / (cost + 6));
  if (isWet) return mix(ground, WATER, 0.5);
  if (blocksSight) return mix(ground, GREEN, 0.7);
  return /grass|meadow|forest/i.test(name) ? mix(ground, GREEN, 0.22) : ground;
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
