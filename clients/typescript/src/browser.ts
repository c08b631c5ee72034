import { Code, ConnectError } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";

import { BaseClient, type BaseOptions } from "./client.js";
import { webSocketStreams } from "./websocket.js";

export * from "./exports.js";

export type ClientOptions = BaseOptions;

/**
 * Prowl's API over its gateway. Every stream is a WebSocket: `fetch` cannot send and receive at
 * once, and a browser gives it only six connections to a server.
 */
export class Client extends BaseClient {
  /** The address is the gateway's URL, such as `http://127.0.0.1:8080` or `location.origin`. */
  constructor(address: string, options: ClientOptions = {}) {
    if (!/^https?:\/\/[^/]/.test(address)) {
      throw new ConnectError(
        `the address "${address}" is not an http or https URL`,
        Code.InvalidArgument,
      );
    }
    const baseUrl = address.replace(/\/$/, "");
    const connect = createConnectTransport({ baseUrl, useBinaryFormat: true, fetch: reach });
    super({ ...connect, stream: webSocketStreams(baseUrl) }, options);
  }
}

/** As `fetch`, but a server that is out of reach is UNAVAILABLE, as in gRPC, and not UNKNOWN. */
async function reach(...request: Parameters<typeof fetch>): Promise<Response> {
  try {
    return await fetch(...request);
  } catch (error) {
    throw error instanceof TypeError ? ConnectError.from(error, Code.Unavailable) : error;
  }
}
