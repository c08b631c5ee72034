import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import type { TestContext } from "node:test";

import type { Ports } from "./server.js";

/** Stands between a client and a server, as a network that can fail. */
export class Relay implements Ports {
  grpc = 0;
  http = 0;
  /** How many times `cutAfter` has struck. */
  cuts = 0;
  readonly #sockets = new Set<Socket>();
  #down = false;
  #allowance = Infinity;

  static async start(t: TestContext, server: Ports): Promise<Relay> {
    const relay = new Relay();
    relay.grpc = await relay.#listen(t, server.grpc);
    relay.http = await relay.#listen(t, server.http);
    return relay;
  }

  /** Drops every connection, and each new one until `mend`. */
  cut(): void {
    this.#down = true;
    for (const socket of this.#sockets) socket.destroy();
  }

  mend(): void {
    this.#down = false;
  }

  /** Drops a connection, once, when the server has sent this many more bytes. */
  cutAfter(bytes: number): void {
    this.#allowance = bytes;
  }

  async #listen(t: TestContext, port: number): Promise<number> {
    const listener = createServer({ noDelay: true }, (client) => {
      if (this.#down) client.destroy();
      else this.#join(client, connect({ port, host: "127.0.0.1", noDelay: true }));
    });
    t.after(() => {
      listener.close();
      this.cut();
    });
    await once(listener.listen(0, "127.0.0.1"), "listening");
    return (listener.address() as AddressInfo).port;
  }

  #join(client: Socket, server: Socket): void {
    for (const [socket, other] of [
      [client, server],
      [server, client],
    ] as const) {
      this.#sockets.add(socket);
      socket.on("error", () => other.destroy());
      socket.on("close", () => other.end());
    }
    client.pipe(server);
    server.on("data", (bytes) => {
      client.write(bytes.subarray(0, this.#allowance));
      this.#allowance -= bytes.length;
      if (this.#allowance >= 0) return;
      this.#allowance = Infinity;
      this.cuts++;
      server.destroy();
    });
  }
}
