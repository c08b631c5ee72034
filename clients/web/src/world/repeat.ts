/** Runs work now, and again that long after each run has ended, until the signal stops it. */
export function repeat(pauseMs: number, stop: AbortSignal, work: () => Promise<void> | void): void {
  void (async () => {
    while (!stop.aborted) {
      await work();
      await new Promise((resolve) => setTimeout(resolve, pauseMs));
    }
  })();
}

/** Makes work that runs once at a time. Requests that come meanwhile are met by one more run. */
export function coalesced(work: () => Promise<void>): () => Promise<void> {
  let current: Promise<void> = Promise.resolve();
  let waiting: Promise<void> | undefined;
  const start = (): Promise<void> => {
    waiting = undefined;
    return (current = work());
  };
  return () => (waiting ??= current.then(start, start));
}
