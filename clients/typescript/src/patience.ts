import { create } from "@bufbuild/protobuf";
import type { Transport } from "@connectrpc/connect";

import { checkEncodable } from "./encodable.js";
import * as v1 from "./gen/v1.js";
import { persist } from "./retry.js";

export interface Patience {
  /** The deadline of each attempt at a unary call, and of `findPaths`. The default is none. */
  timeoutMs?: number;
  /**
   * For how long to repeat a unary call while the server is out of reach. The default is 0. The call
   * gets a `requestId`, so that it applies only once.
   */
  retryForMs?: number;
}

/** Gives a transport's unary calls their deadline, and repeats them. Steps are a stepper's to repeat. */
export function withPatience(transport: Transport, patience: Patience): Transport {
  const { retryForMs = 0 } = patience;
  return {
    stream: (...call) => transport.stream(...call),
    async unary(method, signal, timeoutMs = patience.timeoutMs, headers, input, context) {
      const attempt = (request: typeof input) =>
        transport.unary(method, signal, timeoutMs, headers, request, context);
      if (retryForMs <= 0 || method.input.typeName === v1.StepRequestSchema.typeName)
        return attempt(input);
      const request = { ...create(method.input, input) };
      if ("requestId" in request && request.requestId === "") request.requestId = randomId();
      checkEncodable(method.input, request);
      return persist(() => attempt(request as typeof input), { retryForMs, signal });
    },
  };
}

/** It has only to be unique. Node 18 has no global `crypto`. */
function randomId(): string {
  return Array.from({ length: 3 }, () => Math.random().toString(36).slice(2)).join("");
}
