// The game's backend. It alone holds Prowl's key. It serves the page, and gives each player a token.

import { createHmac, randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";

import { Client } from "@prowl/client";

import { type Board, SIGHT, type Ticket, WORLD } from "../src/protocol.js";
import { Rules } from "./rules.js";

const MOST_PLAYERS = 16;
const TOKEN_SECONDS = 600;

function setting(name: string, otherwise?: string): string {
  const value = process.env[name] ?? otherwise;
  if (value !== undefined) return value;
  console.error(`set ${name} to the same value as for \`prowl serve\``);
  process.exit(1);
}

const key = setting("PROWL_ADMIN_KEY");
const secret = setting("PROWL_TOKEN_SECRET");
const address = setting("PROWL_SERVER", "127.0.0.1:50051");
const gateway = setting("PROWL_GATEWAY", "http://127.0.0.1:8080");
const port = Number(setting("PORT", "3000"));

const FILES = new Map(
  Object.entries({
    "/": ["public/index.html", "text/html"],
    "/game.js": ["build/game.js", "text/javascript"],
    "/wood.tmj": ["public/wood.tmj", "application/json"],
    "/tiles.png": ["public/tiles.png", "image/png"],
    "/sprites.png": ["public/sprites.png", "image/png"],
  } as const),
);

/** A JWT that lets its holder move one entity, and see what that sees. */
function tokenFor(id: bigint): string {
  const exp = Math.floor(Date.now() / 1000) + TOKEN_SECONDS;
  const claims = { world: WORLD, sub: String(id), radius: SIGHT, exp, jti: randomUUID() };
  const signed = [{ alg: "HS256", typ: "JWT" }, claims]
    .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
    .join(".");
  return `${signed}.${createHmac("sha256", secret).update(signed).digest("base64url")}`;
}

const pages = new Set<ServerResponse>();

function tell(page: ServerResponse, event: "ticket" | "board", data: Ticket | Board): void {
  page.write(`event: ${event}\ndata: ${JSON.stringify(data)}\n\n`);
}

function tellAll(): void {
  for (const page of pages) tell(page, "board", rules.board);
}

/** A player is in the world for as long as its page keeps this stream of events open. */
async function play(page: ServerResponse): Promise<void> {
  const closed = new Promise((resolve) => page.on("close", resolve));
  page.writeHead(200, { "content-type": "text/event-stream", "cache-control": "no-store" });
  pages.add(page);
  try {
    const id = await rules.join();
    const issue = () => tell(page, "ticket", { id: String(id), token: tokenFor(id), gateway });
    const renewal = setInterval(issue, (TOKEN_SECONDS * 1000) / 2);
    issue();
    tellAll();
    await closed;
    clearInterval(renewal);
    await rules.leave(id);
  } finally {
    pages.delete(page);
    page.end();
  }
}

const prowl = new Client(address, { key });
await prowl.worlds.listWorlds({}); // so that a wrong address or key fails at once
const rules = await Rules.create(new Client(address, { key, retryForMs: 60_000 }), tellAll);

createServer(({ url = "" }, response) => {
  const [path, type] = FILES.get(url) ?? [];
  if (path) {
    const content = readFileSync(new URL(`../../${path}`, import.meta.url));
    response.writeHead(200, { "content-type": type }).end(content);
  } else if (url === "/play" && pages.size < MOST_PLAYERS) {
    play(response).catch(console.error);
  } else {
    response.writeHead(url === "/play" ? 503 : 404).end();
  }
}).listen(port, "127.0.0.1", () => console.log(`play at http://127.0.0.1:${port}`));

await rules.run();
