// The game's page. It talks to Prowl directly, with the token that the backend gave it.

import { type Cell, Client, type Entity, Motion } from "@prowl/client/browser";
import { EntityKind } from "@prowl/client/v1";
import Phaser from "phaser";

import { join, showStatus } from "./lobby.js";
import { Night } from "./night.js";
import { type Board, SIGHT, SPEED, WORLD } from "./protocol.js";

const TILE = 16;
const ZOOM = 2;
/** In sprites.png. A figure's second frame follows its first. */
const FRAMES = { you: 0, other: 2, wolf: 4, gem: 6 };
const STRIDE_MS = 130;

const lobby = await join();
const myId = BigInt(lobby.ticket.id);
const client = new Client(lobby.ticket.gateway, { key: () => lobby.ticket.token });
const motion = new Motion();
const me = client.player(WORLD, myId, motion, { speed: SPEED });
const wood = client.follow(WORLD, {
  onReconnecting: () => showStatus("Prowl is out of reach. Trying again…"),
});

/** Takes a step, or slides along whatever is in the way. */
function walk({ x, y }: Cell, dx: number, dy: number): void {
  [
    { x: x + dx, y: y + dy },
    { x: x + dx, y },
    { x, y: y + dy },
  ].some((to) => me.tryStep(to));
}

class Wood extends Phaser.Scene {
  readonly #figures = new Map<bigint, Phaser.GameObjects.Image>();
  #keys: Phaser.Types.Input.Keyboard.CursorKeys | undefined;
  #night: Night | undefined;
  #alarms: Phaser.GameObjects.Graphics | undefined;
  #gems: Phaser.GameObjects.Image[] = [];
  #board: Board | undefined;
  #lookedFrom: Cell | undefined;

  preload(): void {
    this.load.tilemapTiledJSON("wood", "wood.tmj");
    this.load.image("tiles", "tiles.png");
    this.load.spritesheet("sprites", "sprites.png", { frameWidth: TILE, frameHeight: TILE });
  }

  create(): void {
    const map = this.make.tilemap({ key: "wood" });
    map.addTilesetImage("tiles");
    for (const layer of ["Ground", "Things"]) map.createLayer(layer, "tiles");
    this.cameras.main.setZoom(ZOOM).centerOn(map.widthInPixels / 2, map.heightInPixels / 2);
    this.#keys = this.input.keyboard?.createCursorKeys();
    this.#night = new Night(this, map);
    this.#alarms = this.add.graphics().setDepth(2000);
  }

  override update(time: number, elapsedMs: number): void {
    if (this.#keys && me.at) {
      const { left, right, up, down } = this.#keys;
      walk(
        me.at,
        Number(right.isDown) - Number(left.isDown),
        Number(down.isDown) - Number(up.isDown),
      );
    }
    const { entities } = wood.replica;
    for (const [id, figure] of this.#figures) {
      if (entities.has(id)) continue;
      figure.destroy();
      this.#figures.delete(id);
    }
    this.#alarms?.clear();
    for (const entity of entities.values()) this.#drawFigure(entity, time);
    this.#drawGems(time);
    this.#drawNight(elapsedMs);
  }

  #drawFigure(entity: Readonly<Entity>, time: number): void {
    const figure = this.#figures.get(entity.id) ?? this.add.image(0, 0, "sprites");
    this.#figures.set(entity.id, figure.setName(String(entity.id)));
    const { x, y, facing, moving } = motion.pose(entity);
    const player = entity.id === myId ? FRAMES.you : FRAMES.other;
    const first = entity.kind === EntityKind.PLAYER ? player : FRAMES.wolf;
    figure.setFrame(first + (moving ? Math.floor(time / STRIDE_MS) % 2 : 0));
    figure.setPosition(x * TILE, y * TILE).setDepth(y + (entity.id === myId ? 0.01 : 0));
    if (Math.abs(Math.cos(facing)) > 0.1) figure.setFlipX(Math.cos(facing) < 0);
    if (entity.action === "chase" || entity.action === "bite") {
      this.#alarms?.fillStyle(entity.action === "bite" ? 0xff4a3a : 0xffe27a);
      this.#alarms?.fillRect(figure.x - 1, figure.y - 15, 2, 5);
      this.#alarms?.fillRect(figure.x - 1, figure.y - 9, 2, 2);
    }
  }

  #drawGems(time: number): void {
    if (this.#board !== lobby.board) {
      this.#board = lobby.board;
      for (const gem of this.#gems) gem.destroy();
      this.#gems = lobby.board.gems.map(({ x, y }) =>
        this.add.image((x + 0.5) * TILE, (y + 0.5) * TILE, "sprites", FRAMES.gem).setDepth(1001),
      );
    }
    for (const gem of this.#gems) gem.setOrigin(0.5, 0.5 + 0.06 * Math.sin(time / 250 + gem.x));
  }

  /** The token shows only the entities in the player's line of sight, so the rest of the map is dark. */
  #drawNight(elapsedMs: number): void {
    const entity = wood.replica.entities.get(myId);
    if (!entity) return;
    if (entity.cell !== this.#lookedFrom) {
      this.#lookedFrom = entity.cell;
      client
        .fieldOfView(WORLD, entity.cell, SIGHT)
        .then((cells) => this.#night?.light(cells), console.warn);
    }
    this.#night?.draw(motion.pose(entity), elapsedMs);
  }
}

export const game = new Phaser.Game({
  parent: "game",
  width: 30 * TILE * ZOOM,
  height: 20 * TILE * ZOOM,
  pixelArt: true,
  audio: { noAudio: true },
  scene: Wood,
});

async function follow(): Promise<void> {
  for await (const replica of wood) {
    motion.update(replica);
    const isHunted = [...replica.entities.values()].some(
      ({ action, targetId }) => targetId === myId && action !== "patrol",
    );
    showStatus(isHunted ? "A wolf is after you!" : "");
  }
}

follow().catch((error: unknown) => showStatus(String(error)));
