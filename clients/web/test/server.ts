import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

import { Client } from "@prowl/client";
import type { Entity, Grid } from "@prowl/client";

const executable = process.env.PROWL_EXECUTABLE ?? assert.fail("set PROWL_EXECUTABLE");

export const CONFIG = fileURLToPath(new URL("../../../config/", import.meta.url));

/** The real executable on loopback, and a client of it that the viewer knows nothing of. */
export class Server {
  grpc = "127.0.0.1:0";
  http = "127.0.0.1:0";
  #process: ChildProcess | undefined;

  constructor(private readonly variables: Record<string, string>) {}

  get url(): string {
    return `http://${this.http}/`;
  }

  get client(): Client {
    return new Client(this.grpc, { key: this.variables.PROWL_ADMIN_KEY });
  }

  /** A second start takes the same addresses. */
  async start(...flags: string[]): Promise<void> {
    const words = ["serve", "--listen", this.grpc, "--http", this.http, ...flags];
    const env = { ...process.env, PROWL_DATA: "off", ...this.variables };
    const child = spawn(executable, words, { env });
    this.#process = child;
    let log = "";
    await new Promise<void>((resolve, reject) => {
      child.on("exit", () => reject(new Error(`the server did not start:\n${log}`)));
      child.stderr.on("data", (text: Buffer) => {
        log += text.toString();
        if (/listening on .*\n/.test(log)) resolve();
      });
    });
    this.grpc = /listening on ([\d.:]+)/.exec(log)?.[1] ?? assert.fail(log);
    this.http = /are at http:\/\/([\d.:]+)/.exec(log)?.[1] ?? assert.fail(log);
  }

  /** It keeps its connections open, and answers nothing until it thaws. */
  freeze(): void {
    this.#process?.kill("SIGSTOP");
  }

  thaw(): void {
    this.#process?.kill("SIGCONT");
  }

  /** Starts it again with storage, so that its worlds outlast a stop. Gives the flags for that. */
  async keepWorldsIn(folder: string): Promise<string[]> {
    await this.stop();
    await this.start("--data", folder);
    return ["--data", folder];
  }

  async stop(signal: NodeJS.Signals = "SIGTERM"): Promise<void> {
    this.thaw();
    if (this.#process?.kill(signal)) await once(this.#process, "exit");
  }

  /** Runs a command of the executable, and gives what it printed. */
  command(...words: string[]): string {
    const env = { ...process.env, ...this.variables, PROWL_KEY: this.variables.PROWL_ADMIN_KEY };
    return execFileSync(executable, words, { env, encoding: "utf8" }).trim();
  }

  runScenario(worldId: string, scenario: string, ...flags: string[]): void {
    const file = `${CONFIG}scenarios/${scenario}.yaml`;
    this.command("world", "create", worldId, "--scenario", file, "--server", this.grpc, ...flags);
  }

  /** A world as it stands now. */
  async look(worldId: string): Promise<{ grid: Grid; entities: Entity[] }> {
    for await (const { grid, entities } of this.client.follow(worldId)) {
      if (grid) return { grid, entities: [...entities.values()] };
    }
    assert.fail("there was no keyframe");
  }
}
