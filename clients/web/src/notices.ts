import { ConnectError } from "@prowl/client";
import { signal } from "@preact/signals";

import { isUnanswered } from "./world/outage.js";

const MOST_SHOWN = 4;
const READING_MS = 5000;

export interface Notice {
  kind: "news" | "warning" | "error";
  text: string;
  shownAt: number;
  /** Whether it holds only until the server answers again. */
  isOfOutage: boolean;
}

/**
 * Short messages over the page. News goes by itself, and a warning stays until it is dismissed. An
 * error stays until it is stale: the server is back, later work has succeeded, or the page changes.
 */
export const notices = signal<readonly Notice[]>([]);

function dismissAll(isStale: (notice: Notice) => boolean): void {
  const shown = notices.peek();
  if (shown.some(isStale)) notices.value = shown.filter((notice) => !isStale(notice));
}

export const dismiss = (notice: Notice): void => dismissAll((each) => each === notice);
export const dismissOutages = (): void => dismissAll(({ isOfOutage }) => isOfOutage);

export function dismissErrors(shownBefore = Infinity): void {
  dismissAll(({ kind, shownAt }) => kind === "error" && shownAt < shownBefore);
}

export function notify(kind: Notice["kind"], text: string, isOfOutage = false): void {
  const notice = { kind, text, isOfOutage, shownAt: performance.now() };
  const others = notices.peek().filter((each) => each.text !== text);
  notices.value = [...others, notice].slice(-MOST_SHOWN);
  if (kind === "news") setTimeout(() => dismiss(notice), READING_MS);
}

export function messageOf(error: unknown): string {
  if (isUnanswered(error)) return "The server did not answer. Try again when it is back.";
  return ConnectError.from(error).rawMessage;
}

/** Lets work run on, and tells the user if it fails. */
export function attempt(work: Promise<unknown>): void {
  const began = performance.now();
  work.then(
    () => dismissErrors(began - READING_MS),
    (error: unknown) => notify("error", messageOf(error), isUnanswered(error)),
  );
}
