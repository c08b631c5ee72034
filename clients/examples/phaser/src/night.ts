import type { Cell, Point } from "@prowl/client/browser";
import Phaser from "phaser";

import { SIGHT } from "./protocol.js";

const DARKEST = 0.72;
const FADE_MS = 150;

/** Darkens what the player cannot see. It is a picture with one pixel for each cell, stretched. */
export class Night {
  #lit = new Set<number>();
  readonly #texture: Phaser.Textures.CanvasTexture;
  readonly #darkness: number[];

  constructor(scene: Phaser.Scene, map: Phaser.Tilemaps.Tilemap) {
    const texture = scene.textures.createCanvas("night", map.width, map.height);
    if (!texture) throw new Error("there is a texture named night already");
    this.#texture = texture;
    this.#darkness = new Array<number>(map.width * map.height).fill(DARKEST);
    scene.add.image(0, 0, "night").setOrigin(0).setScale(map.tileWidth).setDepth(1000);
  }

  light(cells: Cell[]): void {
    this.#lit = new Set(cells.map(({ x, y }) => y * this.#texture.width + x));
  }

  /** `lantern` is in cells. */
  draw(lantern: Point, elapsedMs: number): void {
    const { context, width, height } = this.#texture;
    const pixels = context.createImageData(width, height);
    this.#darkness.forEach((before, i) => {
      const far = Math.hypot(
        (i % width) + 0.5 - lantern.x,
        Math.floor(i / width) + 0.5 - lantern.y,
      );
      const due = DARKEST * (this.#lit.has(i) ? Math.min(far / (SIGHT + 2), 1) ** 2 : 1);
      const now = Phaser.Math.Linear(before, due, Math.min(elapsedMs / FADE_MS, 1));
      this.#darkness[i] = now;
      pixels.data.set([10, 12, 40, now * 255], i * 4);
    });
    context.putImageData(pixels, 0, 0);
    this.#texture.refresh().setFilter(Phaser.Textures.FilterMode.LINEAR);
  }
}
