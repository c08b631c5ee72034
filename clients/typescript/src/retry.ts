import { Code, ConnectError } from "@connectrpc/connect";

/** Prowl itself answers only with the first. Transports give the others for a broken connection. */
const OUTAGES = [Code.Unavailable, Code.DeadlineExceeded, Code.Canceled, Code.Internal, Code.Unknown];

const FIRST_DELAY_MS = 50;
const LONGEST_DELAY_MS = 2000;

export function hasCode(error: unknown, ...codes: Code[]): error is ConnectError {
  return error instanceof ConnectError && codes.includes(error.code);
}

/** Whether a call failed because the server is out of reach. */
export function isOutage(error: unknown): error is ConnectError {
  return hasCode(error, ...OUTAGES);
}

/** Waits longer the more failures there have been, with jitter. The signal cuts it short. */
export function backOff(failures: number, signal?: AbortSignal): Promise<void> {
  const longest = Math.min(FIRST_DELAY_MS * 2 ** failures, LONGEST_DELAY_MS);
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, (longest * (1 + Math.random())) / 2);
    signal?.addEventListener("abort", wake);
    if (signal?.aborted) wake();
  });
}

export interface Persistence {
  retryForMs: number;
  signal?: AbortSignal;
  onRetry?: (error: ConnectError) => void;
}

/** Makes attempts for as long as the server is out of reach, but for no more than `retryForMs`. */
export async function persist<T>(
  attempt: () => Promise<T>,
  { retryForMs, signal, onRetry }: Persistence,
): Promise<T> {
  const deadline = performance.now() + retryForMs;
  for (let failures = 0; ; failures++) {
    try {
      return await attempt();
    } catch (error) {
      if (!isOutage(error) || signal?.aborted || performance.now() >= deadline) throw error;
      onRetry?.(error);
      await backOff(failures, signal);
    }
  }
}
