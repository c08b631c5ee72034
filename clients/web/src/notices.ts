import { ConnectError } from "@prowl/client";
import { signal } from "@preact/signals";

const MOST_SHOWN = 4;
const NEWS_MS = 5000;

export interface Notice {
  kind: "news" | "warning" | "error";
  text: string;
}

/** Short messages over the page. News goes by itself; the rest stay until they are dismissed. */
export const notices = signal<readonly Notice[]>([]);

export function dismiss(notice: Notice): void {
  notices.value = notices.value.filter((each) => each !== notice);
}

export function notify(kind: Notice["kind"], text: string): void {
  const notice = { kind, text };
  notices.value = [...notices.value.filter((each) => each.text !== text), notice].slice(
    -MOST_SHOWN,
  );
  if (kind === "news") setTimeout(() => dismiss(notice), NEWS_MS);
}

export function messageOf(error: unknown): string {
  return ConnectError.from(error).rawMessage;
}

/** Lets work run on, and tells the user if it fails. */
export function attempt(work: Promise<unknown>): void {
  work.catch((error: unknown) => notify("error", messageOf(error)));
}
