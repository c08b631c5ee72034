import type { Place } from "@prowl/client";
import { EdgeKind, PlaceKind } from "@prowl/client/v1";
import type { Edge, Link, Terrain } from "@prowl/client/v1";

import { best, between, cellsOf, contains, dot, minus, nameOf, overlap } from "../map/point.js";
import { length, levelOf, plus, times } from "../map/point.js";
import type { Point } from "../map/point.js";
import { css, INK, mix, terrainColors } from "./colors.js";
import { DETAILED_SCALE } from "./pen.js";
import type { Pen } from "./pen.js";
import type { Thumbnails } from "./thumbnails.js";

/** So many cells are quick to draw one by one at any scale. */
const FEW_CELLS = 5000;
/** The least pixels to a cell at which each thing is drawn. */
const COST_SCALE = 22;
const CELL_SCALE = 13;
const NAME_SCALE = 14;
const EDGE_SCALE = 3;
/** In pixels. */
const NAME_ROOM = 90;

function drawCells(pen: Pen): void {
  const { grid } = pen.board;
  const byTerrain = new Map<Terrain | undefined, Point[]>(grid.terrains.map((each) => [each, []]));
  for (const cell of cellsOf(pen.cells)) {
    if (pen.shows(pen.pixelOf(cell), pen.scale)) byTerrain.get(grid.terrainAt(cell))?.push(cell);
  }

  const palette = [...terrainColors(pen.board)];

  // Open ground leaves a hairline between its cells. Whatever blocks is one piece, drawn over that.
  for (const [terrain, color] of palette.filter(([each]) => !each.blocksMovement)) {
    const cells = byTerrain.get(terrain) ?? [];
    pen.fillCells(cells, css(color), pen.scale < 16 ? 0.5 : 1);
    if ((terrain.cost ?? 1) === 1 || pen.scale < COST_SCALE) continue;
    const ink = css(mix(color, [255, 255, 255], 0.25));
    for (const cell of cells) pen.text(String(terrain.cost), pen.pixelOf(cell), ink, 10);
  }
  for (const [terrain, color] of palette.filter(([each]) => each.blocksMovement)) {
    const cells = byTerrain.get(terrain) ?? [];
    pen.fillCells(cells, css(color), -1);
    pen.border(
      cells,
      (cell) => grid.terrainAt(cell) !== terrain,
      css(mix(color, [220, 235, 255], 0.2)),
      1,
    );
  }
}

function drawEdge(pen: Pen, { from, to, kind }: Edge): void {
  if (!from || !to || !contains(pen.cells, from)) return;
  const { layout } = pen.board;
  const center = pen.pixelOf(from);
  const way = minus(pen.pixelOf(to), center);
  const side = best(layout.sides, ({ across }) => dot(layout.upright(across), layout.upright(way)));
  if (!side) return;
  const ends = [side.from, side.to].map((corner) => plus(center, times(corner, pen.scale)));
  const width = Math.max(1, pen.scale / 12);
  if (kind === EdgeKind.ONE_WAY) {
    pen.line(ends, `${INK.oneWay}90`, width / 2);
    pen.chevron(plus(center, times(way, 0.58)), way, pen.scale * 0.14, INK.oneWay, width * 0.7);
  } else {
    pen.line(ends, INK.fence, width);
  }
}

/** The end of a link whose other end is on another level. Its arrow points down the list of levels, or up. */
function drawStair(pen: Pen, link: Link, here: Point, there: Point, isNamed: boolean): void {
  const { oneWay, from, enabled = true } = link;
  const at = pen.pixelOf(here);
  const color = enabled ? INK.link : INK.quiet;
  const radius = Math.max(2, pen.scale * 0.3);
  const isWayOut = !oneWay || from === here;
  pen.ring(at, radius, color, 1.5, enabled ? [] : [2, 4]);
  const way = { x: 0, y: Math.sign(levelOf(there) - levelOf(here)) };
  if (isWayOut) pen.chevron(plus(at, times(way, radius * 0.3)), way, radius * 0.5, color, 1.5);
  const words = `${isWayOut ? "to" : "from"} ${pen.board.levelNameOf(there)}`;
  if (isNamed) pen.caption(words, { x: at.x, y: at.y - radius - 8 }, color);
}

/** Borders and warps have a link for each cell, so a name is left out beside another. */
function drawLinks(pen: Pen): void {
  const named: Point[] = [];
  for (const link of pen.board.grid.links) {
    const { from, to } = link;
    if (!from || !to || !(contains(pen.cells, from) || contains(pen.cells, to))) continue;
    if (levelOf(from) === levelOf(to)) {
      drawLink(pen, link, from, to);
      continue;
    }
    const [here, there] = pen.board.has(from) ? [from, to] : [to, from];
    const at = pen.pixelOf(here);
    const isNamed =
      pen.scale >= NAME_SCALE && named.every((other) => length(minus(at, other)) > NAME_ROOM);
    if (isNamed) named.push(at);
    drawStair(pen, link, here, there, isNamed);
  }
}

function drawLink(pen: Pen, { name, oneWay, enabled = true }: Link, from: Point, to: Point): void {
  const [start, end] = [pen.pixelOf(from), pen.pixelOf(to)];
  const color = enabled ? INK.link : INK.quiet;
  const radius = Math.max(2, pen.scale * 0.3);
  pen.line([start, end], `${color}70`, 1.25, [2, 5]);
  for (const each of [start, end]) pen.ring(each, radius, color, 1.5, enabled ? [] : [2, 4]);
  // Past the middle, so that the arrows of a way there and a way back do not cross.
  if (oneWay) pen.chevron(between(start, end, 0.7), minus(end, start), 5, color, 1.5);
  const level = `${pen.board.grid.name}/`;
  const words = name.startsWith(level) ? name.slice(level.length) : name;
  if (pen.scale >= NAME_SCALE) pen.caption(words, { x: start.x, y: start.y - radius - 8 }, color);
}

function drawPlace(pen: Pen, place: Place): void {
  const { name, kind, points, area } = place;
  const color = INK.place;
  const stretches = pen.board.stretchesOf(points);
  if (kind === PlaceKind.REGION) {
    const cells = area
      .filter((rect) => pen.board.has(rect))
      .flatMap((rect) => [...cellsOf(overlap(rect, pen.cells))]);
    const inside = new Set(cells.map(nameOf));
    pen.border(cells, (cell) => !inside.has(nameOf(cell)), `${color}70`, 1.25);
  } else {
    for (const pixels of stretches.map((cells) => cells.map((cell) => pen.pixelOf(cell)))) {
      pen.line(pixels, `${color}70`, 1.25, [4, 4]);
      for (const pixel of pixels) pen.disc(pixel, 2.5, color);
    }
  }
  const first = stretches[0]?.[0] && pen.pixelOf(stretches[0][0]);
  if (first && pen.scale >= NAME_SCALE) {
    pen.caption(name, { x: first.x, y: first.y - (kind === PlaceKind.REGION ? 0 : 12) }, color);
  }
}

/** Whether the cells in view can be drawn one by one. */
export function isCloseUp({ scale, cells }: Pen): boolean {
  return (
    scale >= CELL_SCALE || (scale >= DETAILED_SCALE && cells.width * cells.height <= FEW_CELLS)
  );
}

/** What lies on the terrain: places, edges and links. */
export function drawMarkings(pen: Pen, places: readonly Place[]): void {
  const { grid } = pen.board;
  if (pen.scale >= EDGE_SCALE) for (const edge of grid.edges) drawEdge(pen, edge);
  // A warp is both a link and a place, and the first to be named is the only one.
  drawLinks(pen);
  if (pen.scale >= DETAILED_SCALE) for (const place of places) drawPlace(pen, place);
}

/** What changes only with an edit. */
export function drawGround(pen: Pen, thumbnails: Thumbnails, places: readonly Place[]): void {
  if (isCloseUp(pen)) drawCells(pen);
  else thumbnails.draw(pen);
  drawMarkings(pen, places);
}
