import { Code, ConnectError, type Interceptor } from "@connectrpc/connect";
import { createGrpcTransport, Http2SessionManager } from "@connectrpc/connect-node";

import { BaseClient } from "./client.js";
import { catching, type Key } from "./key.js";
import { hasCode } from "./retry.js";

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

/** Connect calls a connection that was reset ABORTED. In gRPC that is UNAVAILABLE. */
const resetsAreUnavailable: Interceptor = (next) => async (request) => {
  const fail = (error: unknown): never => {
    if (!hasCode(error, Code.Aborted) || error.cause === undefined) throw error;
    throw new ConnectError(error.rawMessage, Code.Unavailable, error.metadata, [], error.cause);
  };
  const response = await next(request).catch(fail);
  return response.stream ? { ...response, message: catching(response.message, fail) } : response;
};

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
    const interceptors = [resetsAreUnavailable];
    super(createGrpcTransport({ baseUrl, sessionManager: connection, interceptors }), key);
    this.#connection = connection;
  }

  /** Drops the connection. The next call makes another. An idle one does not keep Node running. */
  disconnect(): void {
    this.#connection.abort();
  }
}
