import assert from "node:assert/strict";
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";

import { test as base } from "@playwright/test";

const executable = process.env.PROWL_EXECUTABLE ?? assert.fail("set PROWL_EXECUTABLE");

export const GAME = new URL("../game/", import.meta.url);

export async function freePort(): Promise<number> {
  const probe = createServer();
  await once(probe.listen(0, "127.0.0.1"), "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

/** The processes of one test. */
export class Programs {
  readonly #children: ChildProcess[] = [];

  /** Waits until the program has printed something that matches, and gives all that it printed. */
  start(words: string[], variables: object, ready: RegExp, cwd = GAME): Promise<string> {
    const [command = "", ...rest] = words;
    const child = spawn(command, rest, { cwd, env: { ...process.env, ...variables } });
    this.#children.push(child);
    let log = "";
    return new Promise((resolve, reject) => {
      child.on("error", reject).on("close", () => reject(new Error(`${command} ended:\n${log}`)));
      for (const output of [child.stdout, child.stderr]) {
        output.on("data", (text: Buffer) => {
          log += text.toString();
          if (ready.test(log)) resolve(log);
        });
      }
    });
  }

  /** Starts Prowl for the pages of one origin. */
  async serve(origin: string, keys: object = {}): Promise<{ address: string; gateway: string }> {
    const flags = ["--data=off", "--listen=127.0.0.1:0", "--http=127.0.0.1:0"];
    const words = [executable, "serve", ...flags, `--allowed-origins=${origin}`];
    const log = await this.start(words, keys, /listening on .*\n/);
    return {
      address: /listening on ([\d.:]+)/.exec(log)?.[1] ?? assert.fail(log),
      gateway: /are at (http:\/\/[\d.:]+)/.exec(log)?.[1] ?? assert.fail(log),
    };
  }

  async stop(): Promise<void> {
    for (const child of this.#children.reverse()) if (child.kill()) await once(child, "exit");
  }
}

export const test = base.extend<{ programs: Programs }>({
  // It depends on the context, so that an error in any page fails the test.
  programs: async ({ context }, use) => {
    const errors: Error[] = [];
    context.on("weberror", (error) => errors.push(error.error()));
    const programs = new Programs();
    await use(programs);
    const seen = [...errors];
    await programs.stop();
    assert.deepEqual(seen, []);
  },
});
