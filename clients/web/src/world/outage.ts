import { Code, ConnectError } from "@prowl/client";

/** A server that takes longer than this to answer a poll is reported as out of reach. */
const SILENCE_MS = 4000;

/** For a call that is made again anyway, and so should not wait for ever on a dead connection. */
export const PATIENCE = { timeoutMs: 20_000 };

const OUTAGES = [
  Code.Unavailable,
  Code.DeadlineExceeded,
  Code.Canceled,
  Code.Aborted,
  Code.Internal,
  Code.Unknown,
];

export function hasCode(error: unknown, code: Code): boolean {
  return error instanceof ConnectError && error.code === code;
}

/** Whether the server is out of reach, rather than refusing. The call may have taken effect. */
export function isOutage(error: unknown): boolean {
  return OUTAGES.some((code) => hasCode(error, code));
}

/** Whether an outage's message is the browser's, such as "Failed to fetch", and not the server's. */
export function isUnanswered(error: unknown): boolean {
  if (!(error instanceof ConnectError) || !isOutage(error)) return false;
  return (
    error.code === Code.DeadlineExceeded ||
    error.cause instanceof TypeError ||
    /^(the connection to |HTTP \d+$)/.test(error.rawMessage)
  );
}

/** A frozen server closes no connection, so only its silence shows. The call goes on meanwhile. */
export function watched<T>(call: Promise<T>, onSilence: (error: ConnectError) => void): Promise<T> {
  const timer = setTimeout(
    () => onSilence(new ConnectError("there is no answer", Code.DeadlineExceeded)),
    SILENCE_MS,
  );
  return call.finally(() => clearTimeout(timer));
}
