import type { Cell, Entity, Grid, Rect, Replica } from "@prowl/client";

const level = ({ z }: Cell) => (z ? [z] : []);
const pair = (at: Cell | undefined) => (at ? [at.x, at.y, ...level(at)] : null);
const ids = (entities: readonly Entity[]) => entities.map(({ id }) => id);

export const box = (rect: Rect | undefined) =>
  rect ? [rect.x, rect.y, rect.width, rect.height, ...level(rect)] : null;

function gridState({ levels, terrains, links }: Grid) {
  const edges = levels.flatMap((each) => each.edges);
  return {
    levels: levels.map(({ name, bounds, cells }) => ({
      name,
      bounds: box(bounds),
      cells: Buffer.from(cells).toString("base64"),
    })),
    terrains: terrains.map((terrain) => ({ ...terrain, cost: terrain.cost ?? 1 })),
    edges: edges.map(({ from, to, kind }) => ({ from: pair(from), to: pair(to), kind })),
    links: links.map(({ name, from, to, oneWay, cost = 1, enabled = true }) => ({
      name,
      from: pair(from),
      to: pair(to),
      cost,
      oneWay,
      enabled,
    })),
  };
}

export function stateOf(replica: Replica) {
  const { epoch, tick, hash, revision, acceptedInputs, area, grid, changes } = replica;
  const { lostEvents } = changes;
  return {
    epoch,
    tick,
    hash,
    revision,
    acceptedInputs,
    area: box(area),
    grid: grid ? gridState(grid) : null,
    entities: [...replica.entities.values()].map((entity) => ({
      ...entity,
      cell: pair(entity.cell),
      position: pair(entity.position),
      targetId: entity.targetId ?? null,
      move: entity.moving ? [entity.move?.startTick, entity.move?.ticks] : null,
    })),
    acts: [...replica.acts.values()].flat(),
    changes: {
      keyframe: changes.keyframe ?? 0,
      entered: ids(changes.entered),
      left: ids(changes.left),
      outOfArea: ids(changes.outOfArea),
      moved: ids(changes.moved),
      decided: ids(changes.decided),
      updated: ids(changes.updated),
      stopped: ids(changes.stopped),
      events: changes.events,
      lostEvents: lostEvents ? [lostEvents.first, lostEvents.last] : null,
    },
  };
}
