import { readdir, readFile as readBytes } from "node:fs/promises";
import { basename, dirname, relative, resolve, sep } from "node:path";

import { Code, ConnectError, type Interceptor } from "@connectrpc/connect";
import { createGrpcTransport, Http2SessionManager } from "@connectrpc/connect-node";

import { BaseClient, type BaseOptions } from "./client.js";
import {
  file,
  gatherLevels,
  gatherMap,
  type LevelFile,
  type MapOptions,
  type MapUpload,
} from "./files.js";
import type * as v1 from "./gen/v1.js";
import { catching } from "./key.js";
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

export interface ClientOptions extends BaseOptions {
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
  constructor(address: string, { tls, ...options }: ClientOptions = {}) {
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
    super(createGrpcTransport({ baseUrl, sessionManager: connection, interceptors }), options);
    this.#connection = connection;
  }

  /** Drops the connection. The next call makes another. An idle one does not keep Node running. */
  disconnect(): void {
    this.#connection.abort();
  }
}

/** Reads a brain, or any other single file. */
export async function readFile(path: string): Promise<v1.File> {
  return file(basename(path), await readBytes(path));
}

/** Reads a map of any format, with the files that it refers to, and its Tiled project. */
export function readMap(path: string, options?: MapOptions): Promise<MapUpload> {
  const { read, list } = filesIn(dirname(path));
  return gatherMap(basename(path), read, { ...options, list });
}

/** Reads the maps of a world of several levels, from level 0 on. Each `file` is a path. */
export function readLevels(levels: readonly LevelFile[], options?: MapOptions): Promise<MapUpload> {
  const named = levels.map((level) => (typeof level === "string" ? { file: level } : level));
  const folder = dirname(named[0]?.file ?? "");
  const nameOf = (path: string) => relative(folder, path).replaceAll(sep, "/");
  const { read, list } = filesIn(folder);
  const renamed = named.map((level) => ({ ...level, file: nameOf(level.file) }));
  return gatherLevels(renamed, read, { ...options, list });
}

function filesIn(folder: string) {
  return {
    read: (name: string) => readBytes(resolve(folder, name)),
    // A folder above the map may be closed to this user.
    list: (name: string) => readdir(resolve(folder, name)).catch(() => []),
  };
}
