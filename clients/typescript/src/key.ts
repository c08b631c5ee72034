import { Code, ConnectError, type Transport } from "@connectrpc/connect";

import { hasCode } from "./retry.js";

/**
 * A key or a player's token. A function is asked for one at the first call, and again whenever the
 * server refuses the one that it gave.
 */
export type Key = string | (() => string | Promise<string>);

type HeaderList = Parameters<Transport["unary"]>[3];

/** Puts the key on every call of a transport. */
export function withKey(transport: Transport, key: Key | undefined): Transport {
  let current: Promise<string | undefined> | undefined;

  /** Gives a call's headers, and what to tell if it fails. */
  async function sign(given: HeaderList) {
    const used = (current ??= (async () => (typeof key === "function" ? key() : key))());
    const forget = () => {
      if (current === used) current = undefined;
    };
    const text = await used.catch((error: unknown) => {
      forget();
      throw error;
    });
    const headers = new Headers(given);
    if (text) headers.set("authorization", `Bearer ${checked(text)}`);
    const fail = (error: unknown): never => {
      if (hasCode(error, Code.Unauthenticated)) forget();
      throw error;
    };
    return { headers, fail };
  }

  return {
    unary: (method, signal, timeoutMs, given, input, context) =>
      renewing(key, async () => {
        const { headers, fail } = await sign(given);
        return transport.unary(method, signal, timeoutMs, headers, input, context).catch(fail);
      }),
    async stream(method, signal, timeoutMs, given, input, context) {
      const { headers, fail } = await sign(given);
      const call = await transport
        .stream(method, signal, timeoutMs, headers, input, context)
        .catch(fail);
      return { ...call, message: catching(call.message, fail) };
    },
  };
}

/** Makes a call, and once more if its key was refused and there may be a new one. */
export async function renewing<T>(key: Key | undefined, call: () => Promise<T>): Promise<T> {
  try {
    return await call();
  } catch (error) {
    if (!isRenewable(key, error)) throw error;
    return call();
  }
}

export function isRenewable(key: Key | undefined, error: unknown): boolean {
  return typeof key === "function" && hasCode(error, Code.Unauthenticated);
}

export async function* catching<T>(messages: AsyncIterable<T>, fail: (error: unknown) => never) {
  try {
    yield* messages;
  } catch (error) {
    fail(error);
  }
}

/** `Headers` would refuse such a key too, but with the key itself in its message. */
function checked(key: string): string {
  const trimmed = key.trim();
  if (/^[ -~]*$/.test(trimmed)) return trimmed;
  throw new ConnectError("a key or token must be printable ASCII", Code.Unauthenticated);
}
