import { test, type TestContext } from "node:test";

import { Client as NodeClient, type Key } from "@prowl/client";
import { Client as BrowserClient } from "@prowl/client/browser";
import { WebSocket } from "ws";

import type { Ports } from "./server.js";

// Node has its own only from version 22.
if (!("WebSocket" in globalThis)) Object.assign(globalThis, { WebSocket });

export type Client = NodeClient | BrowserClient;
export type Connect = (ports: Ports, key?: Key) => Client;

export const overGrpc = ({ grpc }: Ports, key?: Key) =>
  new NodeClient(`127.0.0.1:${grpc}`, { key });
export const overGateway = ({ http }: Ports, key?: Key) =>
  new BrowserClient(`http://127.0.0.1:${http}`, { key });

/** Turns a hang into a failure. */
export const PATIENCE = { timeout: 120_000 };

/** A rule that holds for the Node client and the browser's alike. */
export function testBoth(
  name: string,
  body: (t: TestContext, connect: Connect) => Promise<void>,
): void {
  test(`${name}, over gRPC`, PATIENCE, (t) => body(t, overGrpc));
  test(`${name}, over the gateway`, PATIENCE, (t) => body(t, overGateway));
}
