import type { Cell, Entity, Grid, Rect, Replica } from "@prowl/client";

const pair = (at: Cell | undefined) => (at ? [at.x, at.y] : null);
const ids = (entities: readonly Entity[]) => entities.map(({ id }) => id);

export const box = (rect: Rect | undefined) =>
  rect ? [rect.x, rect.y, rect.width, rect.height] : null;

function gridState({ bounds, cells, terrains, edges, links }: Grid) {
  return {
    bounds: box(bounds),
    cells: Buffer.from(cells).toString("base64"),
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
    })),
    acts: [...replica.acts.values()].flat(),
    changes: {
      keyframe: changes.keyframe ?? 0,
      entered: ids(changes.entered),
      left: ids(changes.left),
      outOfArea: ids(changes.outOfArea),
      moved: ids(changes.moved),
      decided: ids(changes.decided),
      stopped: ids(changes.stopped),
      events: changes.events,
      lostEvents: lostEvents ? [lostEvents.first, lostEvents.last] : null,
    },
  };
}
