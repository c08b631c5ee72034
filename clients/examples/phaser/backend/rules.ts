// The game's own rules. Prowl moves the wolves and checks the players' steps; this keeps the score.

import { fileURLToPath } from "node:url";

import { type Cell, type Client, Code, ConnectError, type Input, inputs } from "@prowl/client";
import { type Move, readFile, readMap, type Replica } from "@prowl/client";
import { EventKind } from "@prowl/client/v1";

import { type Board, SPEED, WORLD } from "../src/protocol.js";

const GEM_RETURNS_MS = 15_000;
const WOLF = { mover: { terrains: [{ name: "camp", blocksMovement: true }] } };

const inProject = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const distance = (a: Cell, b: Cell) => Math.hypot(a.x - b.x, a.y - b.y);

export class Rules {
  readonly #players = new Map<bigint, Board["players"][number]>();
  #lastId = 100n;

  private constructor(
    private readonly prowl: Client,
    private readonly start: Cell,
    private readonly gems: Set<Cell>,
    private readonly onChange: () => void,
  ) {}

  /** Makes the world, in place of any that an earlier run left. */
  static async create(prowl: Client, onChange: () => void): Promise<Rules> {
    await prowl.worlds.deleteWorld({ worldId: WORLD }).catch((error: unknown) => {
      if (ConnectError.from(error).code !== Code.NotFound) throw error;
    });
    await prowl.worlds.createWorld({
      worldId: WORLD,
      map: await readMap(inProject("public/wood.tmj")),
      brains: [await readFile(inProject("backend/wolf.yaml"))],
    });
    const places = await prowl.places(WORLD);
    const named = (name: string) => places.filter((place) => place.name === name);
    const [start] = named("start").flatMap(({ points }) => points);
    if (!start) throw new Error("the map has no place named start");
    const gems = new Set(named("gem").flatMap(({ points }) => points));
    const rules = new Rules(prowl, start, gems, onChange);
    await rules.#send(
      ...named("beat").map(({ points: route }, i) =>
        inputs.spawnNpc(BigInt(i + 1), "wolf", route[0] ?? start, {
          ...WOLF,
          route,
          parameters: { camp: start },
        }),
      ),
    );
    return rules;
  }

  get board(): Board {
    return { gems: [...this.gems], players: [...this.#players.values()] };
  }

  async join(): Promise<bigint> {
    const id = ++this.#lastId;
    await this.#send(inputs.spawnPlayer(id, this.start, { speed: SPEED }));
    this.#players.set(id, { id: String(id), name: `Player ${id - 100n}`, gems: 0, caught: 0 });
    return id;
  }

  async leave(id: bigint): Promise<void> {
    this.#players.delete(id);
    this.onChange();
    await this.#send(inputs.remove(id));
  }

  async run(): Promise<void> {
    for await (const replica of this.prowl.follow(WORLD)) {
      for (const { id, move } of replica.changes.moved) if (move?.ticks) this.#pickUp(id, move);
      for (const { id, kind, targetId = 0n } of replica.changes.events) {
        if (kind === EventKind.ACT_SUCCEEDED) await this.#bite(replica, id, targetId);
      }
    }
  }

  /** Steps that reach Prowl in one tick come as one move, so a gem anywhere along it counts. */
  #pickUp(id: bigint, { from, to }: Move): void {
    const player = this.#players.get(id);
    const gem = [...this.gems].find(
      (each) =>
        distance(from, each) > 0 &&
        distance(from, each) + distance(each, to) < distance(from, to) + 0.5,
    );
    if (!player || !gem) return;
    player.gems++;
    this.gems.delete(gem);
    this.onChange();
    setTimeout(() => {
      this.gems.add(gem);
      this.onChange();
    }, GEM_RETURNS_MS);
  }

  /** A bite takes a moment, so a player that keeps running gets away. */
  async #bite({ entities }: Replica, wolfId: bigint, id: bigint): Promise<void> {
    const [wolf, prey, player] = [entities.get(wolfId), entities.get(id), this.#players.get(id)];
    if (!wolf || !prey || !player || distance(wolf.cell, prey.cell) >= 2) return;
    player.gems = 0;
    player.caught++;
    this.onChange();
    await this.#send(inputs.movePlayer(id, this.start));
  }

  async #send(...batch: Input[]): Promise<void> {
    const { outcome } = await this.prowl.worlds.sendInputs({ worldId: WORLD, inputs: batch });
    for (const { error } of outcome?.rejections ?? []) console.warn(error?.message);
  }
}
