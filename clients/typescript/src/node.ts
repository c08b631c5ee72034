import { Code, ConnectError } from "@connectrpc/connect";
import { createGrpcTransport, Http2SessionManager } from "@connectrpc/connect-node";

import { BaseClient } from "./client.js";
import type { Key } from "./key.js";

export * from "./exports.js";

/** Certificates and keys are PEM text. */
export interface Tls {
  /** Without one, Node's own authorities are trusted. */
  ca?: string;
  /** For a server that asks for a client certificate. */
  certificate?: string;
  privateKey?: string;
  /** What the server's certificate must name, if not the address's host. */
  serverName?: string;
}

export interface ClientOptions {
  key?: Key;
  tls?: Tls;
}

/** Finds a connection that has died in silence, as under a world that is not ticking. */
const KEEPALIVE = { pingIntervalMs: 10_000, pingTimeoutMs: 20_000 };

/** Prowl's API over gRPC. */
export class Client extends BaseClient {
  readonly #connection: Http2SessionManager;

  /** Connects on first use, to HOST:PORT. */
  constructor(address: string, { key, tls }: ClientOptions = {}) {
    const baseUrl = `${tls ? "https" : "http"}://${address}`;
    if (!/^[^/]+:\d+$/.test(address) || !URL.canParse(baseUrl)) {
      throw new ConnectError(`the address "${address}" is not HOST:PORT`, Code.InvalidArgument);
    }
    const connection = new Http2SessionManager(baseUrl, KEEPALIVE, {
      ca: tls?.ca,
      cert: tls?.certificate,
      key: tls?.privateKey,
      servername: tls?.serverName,
    });
    super(createGrpcTransport({ baseUrl, sessionManager: connection }), key);
    this.#connection = connection;
  }

  /** Drops the connection. The next call makes another. An idle one does not keep Node running. */
  disconnect(): void {
    this.#connection.abort();
  }
}
