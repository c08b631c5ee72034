import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { test as base, expect } from "@playwright/test";
import type { Locator, Page } from "@playwright/test";
import type { Point } from "@prowl/client";

import { Server } from "./server.js";

export { expect };

/** Pixels to a cell, in the view that `open` asks for. */
export const SCALE = 32;

/** The viewer, as its user works it. Spots are on the plane, where a square cell's is the cell itself. */
export class Viewer {
  readonly map: Locator;
  readonly panel: Locator;
  /** The editor of a brain. */
  readonly source: Locator;
  /** The text of every notice so far. News leaves the page by itself, so a test could miss it there. */
  readonly notices: string[] = [];
  #center = { x: 0, y: 0 };
  #scale = SCALE;

  constructor(
    readonly page: Page,
    readonly server: Server,
  ) {
    this.map = page.getByRole("application", { name: "Map", exact: true });
    this.panel = page.getByRole("region", { name: /panel$/ });
    this.source = page.getByRole("textbox", { name: "Brain source" });
  }

  async open(world: string, center: Point = { x: 4, y: 2 }): Promise<void> {
    this.expectView(center, SCALE);
    const view = `${center.x},${center.y},${SCALE}${center.z ? `&level=${center.z}` : ""}`;
    await this.page.goto(`${this.server.url}#world=${encodeURIComponent(world)}&view=${view}`);
    await expect(this.output("Tick")).toBeVisible();
  }

  /** Says what the map shows now, so that spots are found on it. */
  expectView(center: Point, scale: number): void {
    [this.#center, this.#scale] = [center, scale];
  }

  output(name: string): Locator {
    return this.page.getByRole("status", { name, exact: true });
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  section(name: string): Locator {
    return this.page.getByRole("region", { name, exact: true });
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Presses and releases a key in one task of the page, so that no tick finds it held. */
  async tap(code: string): Promise<void> {
    await this.page.evaluate((key) => {
      for (const type of ["keydown", "keyup"])
        document.body.dispatchEvent(new KeyboardEvent(type, { key, code: key, bubbles: true }));
    }, code);
  }

  async pixelOf({ x, y }: Point): Promise<[number, number]> {
    const box = (await this.map.boundingBox()) ?? assert.fail("there is no map");
    return [
      box.x + box.width / 2 + (x - this.#center.x) * this.#scale,
      box.y + box.height / 2 + (y - this.#center.y) * this.#scale,
    ];
  }

  async hover(spot: Point): Promise<void> {
    await this.page.mouse.move(...(await this.pixelOf(spot)));
  }

  async click(spot: Point): Promise<void> {
    await this.page.mouse.click(...(await this.pixelOf(spot)));
  }

  async drag(from: Point, to: Point, button: "left" | "right" = "left"): Promise<void> {
    await this.hover(from);
    await this.page.mouse.down({ button });
    await this.hover(to);
    await this.page.mouse.up({ button });
  }

  /** What is drawn at a spot, by all the map's layers together, as `#rrggbb`. */
  async colorAt(spot: Point): Promise<string> {
    return this.map.evaluate(
      (map, [x, y]) => {
        const { left, top } = map.getBoundingClientRect();
        const context = new OffscreenCanvas(1, 1).getContext("2d");
        for (const layer of map.querySelectorAll("canvas")) {
          context?.drawImage(layer, Math.round(left - x), Math.round(top - y));
        }
        const rgb = [...(context?.getImageData(0, 0, 1, 1).data.slice(0, 3) ?? [])];
        return `#${rgb.map((part) => part.toString(16).padStart(2, "0")).join("")}`;
      },
      await this.pixelOf(spot),
    );
  }

  /** Replaces the text of the brain that is on show. */
  async write(text: string): Promise<void> {
    await this.source.focus();
    await this.press("Control+a");
    await this.page.keyboard.insertText(text);
  }

  /** The editor's text, which must be short enough for all its lines to be drawn. */
  async written(): Promise<string> {
    return (await this.source.locator(".cm-line").allTextContents()).join("\n");
  }

  /** Clicks a button, and gives the file that the browser saves. */
  async download(button: string): Promise<{ name: string; data: Buffer }> {
    const started = this.page.waitForEvent("download");
    await this.button(button).click();
    const file = await started;
    return { name: file.suggestedFilename(), data: readFileSync(await file.path()) };
  }

  /** Drops files on the page, as from a file manager. */
  async drop(files: Record<string, string | Uint8Array>): Promise<void> {
    const contents = Object.entries(files).map(([name, data]) => ({
      name,
      bytes: [...Buffer.from(data)],
    }));
    const dataTransfer = await this.page.evaluateHandle((each) => {
      const transfer = new DataTransfer();
      for (const { name, bytes } of each)
        transfer.items.add(new File([Uint8Array.from(bytes)], name));
      return transfer;
    }, contents);
    // A browser repeats this event, so a page that is still loading misses none.
    const isTaken = async (): Promise<boolean> => {
      await this.page.dispatchEvent("main", "dragover", { dataTransfer });
      return this.page.getByText("Drop a map, a folder").isVisible();
    };
    await expect.poll(isTaken).toBe(true);
    await this.page.dispatchEvent("main", "drop", { dataTransfer });
  }
}

declare function onNotice(text: string): void;

/** In the page: reports each notice as it appears. */
function watchNotices(): void {
  new MutationObserver((changes) => {
    for (const node of changes.flatMap(({ addedNodes }) => [...addedNodes])) {
      if (node instanceof Element && node.matches(".notice")) onNotice(node.textContent);
    }
  }).observe(document, { childList: true, subtree: true });
}

interface Fixtures {
  /** Of the server's environment. */
  variables: Record<string, string>;
  server: Server;
  viewer: Viewer;
}

/** Each test has a server of its own. It fails if the page throws, or reaches for any other origin. */
export const test = base.extend<Fixtures>({
  variables: [{}, { option: true }],
  server: async ({ variables }, use) => {
    const server = new Server(variables);
    await server.start();
    await use(server);
    await server.stop();
  },
  viewer: async ({ page, server }, use) => {
    const faults: string[] = [];
    const check = (url: string): void => {
      if (new URL(url).host !== server.http) faults.push(`a request to ${url}`);
    };
    page.on("request", (request) => check(request.url()));
    page.on("websocket", (socket) => check(socket.url()));
    page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    const viewer = new Viewer(page, server);
    await page.exposeFunction("onNotice", (text: string) => viewer.notices.push(text));
    await page.addInitScript(watchNotices);
    await use(viewer);
    expect(faults).toEqual([]);
  },
});
