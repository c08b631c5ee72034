import assert from "node:assert/strict";

import type { MessageInitShape } from "@bufbuild/protobuf";
import type { Cell, Entity, Input, Replica, Subscription } from "@prowl/client";
import * as v1 from "@prowl/client/v1";

import type { Client } from "./transports.js";

type Settings = Exclude<
  MessageInitShape<typeof v1.CreateWorldRequestSchema>,
  v1.CreateWorldRequest
>;

export const worldId = "w";
export const PLAYER = 2n ** 63n + 1n;

const BRAINS = {
  "bat.yaml":
    "{name: bat, speed: 10, behavior: {reactive_selector: [{if: target.in_reach, act: {name: bite, takes: 100ms}}, chase]}}",
  "rock.yaml": "{name: rock, behavior: idle}",
  "moth.yaml": "{name: moth, speed: 10, behavior: wander}",
};

export function file(name: string, text: string) {
  return { name, content: { case: "text", value: text } } as const;
}

export function npc(id: bigint, brain: string, cell: Cell) {
  return { id, brain, at: { case: "cell", value: cell } } as const;
}

export function player(cell: Cell) {
  return { id: PLAYER, kind: v1.EntityKind.PLAYER, at: { case: "cell", value: cell } } as const;
}

export function movePlayer(cell: Cell): Input {
  return { kind: { case: "movePlayer", value: { id: PLAYER, to: { case: "cell", value: cell } } } };
}

export function openField(width: number, height: number, origin: Cell = { x: 0, y: 0 }) {
  return {
    case: "grid",
    value: { bounds: { ...origin, width, height }, cells: new Uint8Array(width * height) },
  } as const;
}

/** By default a stepped cave, with a bat at the top left and the player at the bottom right. */
export async function createWorld(client: Client, settings: Settings = {}): Promise<void> {
  const cave = [".....", ".###.", "....."].join("\n");
  await client.worlds.createWorld({
    worldId,
    clock: v1.Clock.STEPPED,
    map: { case: "mapFiles", value: { files: [file("cave.txt", cave)] } },
    brains: Object.entries(BRAINS).map(([name, text]) => file(name, text)),
    spawns: [npc(1n, "bat", { x: 0, y: 0 }), player({ x: 4, y: 2 })],
    ...settings,
  });
}

/** A loop over a subscription that the test turns by hand. */
export function ticksOf(subscription: Subscription) {
  const loop = subscription[Symbol.asyncIterator]();
  return {
    async next(): Promise<Replica> {
      const turn = await loop.next();
      return turn.done ? assert.fail("the loop has ended") : turn.value;
    },
    stop: () => loop.return(),
  };
}

/** Compares a replica with what the server lists: all of it, or what is in the replica's area. */
export async function assertMirrors(replica: Replica, client: Client): Promise<void> {
  const listed: v1.Entity[] = [];
  let pageToken = "";
  do {
    const page = await client.worlds.listEntities({ worldId, pageToken });
    assert.equal(replica.tick, page.tick);
    listed.push(...page.entities);
    pageToken = page.nextPageToken;
  } while (pageToken !== "");

  const expected = listed.filter(({ cell }) => cell && covers(replica, cell));
  const held = [...replica.entities.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
  assert.deepEqual(
    held.map(summary),
    expected.map((entity) => summary({ ...entity, ...entity.decision })),
  );
  for (const { id, position } of expected) {
    const own = replica.entities.get(id)?.position;
    assert.equal(own === undefined, position === undefined);
    // Moves carry 32-bit offsets.
    if (own && position) assert.ok(Math.hypot(own.x - position.x, own.y - position.y) < 1e-6);
  }
  await assertSameGrid(replica, client);
}

function covers({ area }: Replica, { x, y }: Cell): boolean {
  return (
    !area || (x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height)
  );
}

function summary({
  id,
  kind,
  size,
  cell,
  action = "",
  reason = "",
  brain = "",
  targetId,
}: Partial<Omit<Entity, "move">>) {
  return { id, kind, size, x: cell?.x, y: cell?.y, action, reason, brain, targetId };
}

async function assertSameGrid({ grid, revision }: Replica, client: Client): Promise<void> {
  const parts = [];
  for await (const part of client.worlds.getGrid({ worldId })) {
    assert.equal(revision, part.revision);
    parts.push(part.grid ?? assert.fail());
  }
  assert.ok(grid);
  assert.ok(Buffer.concat(parts.map((part) => part.cells)).equals(grid.cells), "the cells differ");
  assert.deepEqual({ $typeName: "prowl.v1.Rect", z: 0, ...grid.bounds }, parts[0]?.bounds);
  assert.deepEqual(grid.geometry, parts[0]?.geometry);
  assert.deepEqual(grid.terrains, parts[0]?.terrains);
  assert.deepEqual(
    new Set(grid.edges.map(meaning)),
    new Set(parts.flatMap((part) => part.edges).map(meaning)),
  );
  assert.deepEqual(new Set(grid.links), new Set(parts.flatMap((part) => part.links)));
}

/** A wall is the same either way round. */
function meaning({ from, to, kind }: v1.Edge) {
  return { kind, ends: kind === v1.EdgeKind.WALL ? new Set([from, to]) : [from, to] };
}
