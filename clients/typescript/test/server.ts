import assert from "node:assert/strict";
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { TestContext } from "node:test";

export const executable = process.env.PROWL_EXECUTABLE ?? assert.fail("set PROWL_EXECUTABLE");

export interface Ports {
  grpc: number;
  http: number;
}

/** A real server on loopback, which ends with its test. */
export class Server implements Ports {
  grpc = 0;
  http = 0;
  #process: ChildProcess | undefined;

  private constructor(
    private readonly flags: string[],
    private readonly variables: Record<string, string>,
  ) {}

  static async start(
    t: TestContext,
    flags: string[] = [],
    variables: Record<string, string> = {},
  ): Promise<Server> {
    const server = new Server(flags, variables);
    t.after(() => server.stop("SIGKILL"));
    await server.run();
    return server;
  }

  /** After `stop`, it takes the same ports again. */
  async run(): Promise<void> {
    const addresses = ["--listen", `127.0.0.1:${this.grpc}`, "--http", `127.0.0.1:${this.http}`];
    const child = spawn(executable, ["serve", ...addresses, ...this.flags], {
      env: { ...process.env, PROWL_DATA: "off", ...this.variables },
      stdio: ["ignore", "ignore", "pipe"],
    });
    this.#process = child;
    const log = [];
    for await (const line of createInterface(child.stderr)) {
      log.push(line);
      this.http = Number(/gateway are at .*:(\d+)/.exec(line)?.[1] ?? this.http);
      const port = /listening on 127\.0\.0\.1:(\d+)/.exec(line)?.[1];
      if (port === undefined) continue;
      this.grpc = Number(port);
      setImmediate(() => child.stderr.resume());
      return;
    }
    assert.fail(`the server did not start:\n${log.join("\n")}`);
  }

  async stop(signal: NodeJS.Signals): Promise<void> {
    if (this.#process?.kill(signal)) await once(this.#process, "exit");
  }
}

export function temporaryFolder(t: TestContext): string {
  const folder = mkdtempSync(join(tmpdir(), "prowl-"));
  t.after(() => rmSync(folder, { recursive: true, maxRetries: 5 }));
  return folder;
}
