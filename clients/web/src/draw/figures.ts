import type { Entity, Replica } from "@prowl/client";
import { EntityKind } from "@prowl/client/v1";

import { nounOf } from "../map/bodies.js";
import { grown, middleOf, overlap, plus, times } from "../map/point.js";
import type { Point } from "../map/point.js";
import type { Moment } from "../world/clock.js";
import { actionColor, factionColor, INK } from "./colors.js";
import { Dots, packed } from "./dots.js";
import { DETAILED_SCALE } from "./pen.js";
import type { Pen } from "./pen.js";

/** With more in view than these, NPCs lose their labels, and then become dots. */
const MOST_LABELLED = 40;
const MOST_DETAILED = 1000;
const LABEL_SCALE = 16;
const LETTER = { width: 6.5, height: 12 };
const BODY_RADIUS = 0.36;

/** In pixels. */
export function radiusOf(pen: Pen, { size }: Entity): number {
  const span = size > 1 ? pen.board.layout.body(size).span : 1;
  return Math.max(1, pen.scale * span * BODY_RADIUS);
}

interface Figure {
  entity: Entity;
  at: Point;
  facing: number;
}

function drawObject(pen: Pen, { entity, at }: Figure): void {
  const { context } = pen;
  const half = Math.max(1.5, radiusOf(pen, entity) * 0.85);
  context.fillStyle = INK.object;
  if (pen.scale < DETAILED_SCALE) {
    context.fillRect(at.x - half, at.y - half, 2 * half, 2 * half);
    return;
  }
  context.beginPath();
  context.roundRect(at.x - half, at.y - half, 2 * half, 2 * half, half / 4);
  context.fill();
  pen.stroke(`${INK.night}b0`, 1.5);
}

function drawBody(pen: Pen, { entity, at, facing }: Figure, color: string): void {
  const radius = Math.max(2.5, radiusOf(pen, entity));
  pen.disc(at, radius + 1.5, `${INK.night}b0`);
  pen.disc(at, radius, color);
  if (pen.scale < DETAILED_SCALE) return;
  const way = { x: Math.cos(facing), y: Math.sin(facing) };
  pen.chevron(
    plus(at, times(way, radius * 0.5)),
    way,
    radius * 0.4,
    `${INK.night}c0`,
    radius * 0.22,
  );
}

function drawFaction(pen: Pen, { entity, at }: Figure): void {
  const width = Math.min(3, Math.max(1, pen.scale / 10));
  const radius = Math.max(2.5, radiusOf(pen, entity)) + 1 + width / 2;
  pen.ring(at, radius, factionColor(entity.faction), width);
}

const dots = new Dots();

function drawDots(pen: Pen, byAction: Map<string, Figure[]>): void {
  dots.clear(pen.context.canvas);
  for (const [action, figures] of byAction) {
    const color = packed(actionColor(action));
    for (const { entity, at } of figures) dots.add(at, radiusOf(pen, entity), color);
  }
  dots.show(pen.context);
}

function drawPlayer(pen: Pen, { entity, at, facing }: Figure, isYou: boolean): void {
  const radius = Math.max(3, radiusOf(pen, entity));
  if (isYou) pen.disc(at, radius * 1.7, `${INK.you}22`);
  pen.disc(at, radius + 1, INK.night);
  pen.ring(at, radius * 0.85, isYou ? INK.you : INK.player, Math.max(1.5, radius * 0.28));
  pen.disc(at, radius * (isYou ? 0.5 : 0.25), isYou ? INK.accent : INK.player);
  if (pen.scale < DETAILED_SCALE) return;
  const way = { x: Math.cos(facing), y: Math.sin(facing) };
  const color = isYou ? INK.you : INK.player;
  pen.chevron(plus(at, times(way, radius * 1.4)), way, radius * 0.25, color, radius * 0.14);
}

/** Each goes above its body, or below if there is no room, or else is left out. */
function drawLabels(pen: Pen, labelled: Figure[], others: Figure[]): void {
  const taken = [...labelled, ...others].map(({ entity, at }) =>
    grown({ ...at, width: 0, height: 0 }, radiusOf(pen, entity)),
  );
  for (const { entity, at } of labelled) {
    const isYou = entity.kind === EntityKind.PLAYER;
    const isObject = entity.kind === EntityKind.OBJECT;
    const words = isYou ? "you" : isObject ? nounOf(entity) : entity.action;
    const width = words.length * LETTER.width;
    const away = radiusOf(pen, entity) + LETTER.height;
    const room = [-away, away]
      .map((down) => ({
        x: at.x - width / 2,
        y: at.y + down - LETTER.height / 2,
        width,
        height: LETTER.height,
      }))
      .find((box) =>
        taken.map((other) => overlap(box, other)).every((part) => part.width * part.height === 0),
      );
    if (!room) continue;
    taken.push(room);
    pen.label(words, middleOf(room), isYou ? INK.you : isObject ? INK.object : actionColor(words));
  }
}

/**
 * Everyone in view: objects as squares, NPCs in the colour of what they do, and players as rings over
 * them. NPCs of several factions are ringed in their faction's colour. The marks go under bodies, but
 * over a crowd's dots.
 */
export function drawFigures(
  pen: Pen,
  replica: Replica,
  time: Moment,
  you: bigint | undefined,
  drawMarks: () => void,
): void {
  const players: Figure[] = [];
  const objects: Figure[] = [];
  const byAction = new Map<string, Figure[]>();
  const factions = new Set<string>();
  let count = 0;
  for (const entity of replica.entities.values()) {
    if (entity.kind === EntityKind.NPC && factions.size < 2) factions.add(entity.faction);
    const pose = time.pose(entity);
    if (!pen.board.has(pose)) continue;
    const at = pen.view.toPixel(pose);
    if (!pen.shows(at, pen.scale * entity.size)) continue;
    const figure = { entity, at, facing: pose.facing };
    if (entity.kind === EntityKind.OBJECT) {
      objects.push(figure);
      continue;
    }
    count++;
    const group = entity.kind === EntityKind.PLAYER ? players : byAction.get(entity.action);
    if (group) group.push(figure);
    else byAction.set(entity.action, [figure]);
  }

  const isCrowd = count > MOST_DETAILED;
  if (isCrowd) drawDots(pen, byAction);
  for (const figure of objects) drawObject(pen, figure);
  drawMarks();
  for (const [action, figures] of isCrowd ? [] : byAction) {
    for (const figure of figures) drawBody(pen, figure, actionColor(action));
    for (const figure of factions.size > 1 ? figures : []) drawFaction(pen, figure);
  }
  for (const figure of players) drawPlayer(pen, figure, figure.entity.id === you);

  const isLabelled = pen.scale >= LABEL_SCALE && count <= MOST_LABELLED;
  const yours = players.filter(({ entity }) => entity.id === you);
  const named = count + objects.length <= MOST_LABELLED ? objects : [];
  const labelled = isLabelled ? [...yours, ...[...byAction.values()].flat(), ...named] : yours;
  drawLabels(pen, labelled, players);
}
