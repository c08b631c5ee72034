import { Client } from "@prowl/client";

const client = new Client(process.argv[2] ?? "127.0.0.1:50051", { key: process.env.PROWL_KEY });
const worldId = "typescript-example";
const file = (name: string, value: string) => ({ name, content: { case: "text", value } as const });

await client.worlds.createWorld({
  worldId,
  map: { case: "mapFiles", value: { files: [file("cave.txt", ".....\n.###.\n.....")] } },
  brains: [file("bat.yaml", "{name: bat, behavior: wander}")],
  spawns: [{ id: 1n, brain: "bat", at: { case: "cell", value: { x: 0, y: 0 } } }],
});
const path = await client.findPath(worldId, { start: { x: 0, y: 1 }, goals: [{ x: 4, y: 2 }] });
console.log("path:", path.cells.map(({ x, y }) => `${x},${y}`).join(" "));

for await (const { tick, changes } of client.follow(worldId)) {
  for (const { id, action, cell } of changes.moved) console.log(tick, id, action, cell);
  if (changes.moved.length > 0 && tick >= 20n) break;
}
await client.worlds.deleteWorld({ worldId });
