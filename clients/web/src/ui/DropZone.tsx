import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";

import { Icon } from "./Icon.js";

/** Takes files that are dropped anywhere on the page. */
export function DropZone({ onDrop }: { onDrop: (files: File[]) => void }): JSX.Element | null {
  const isOver = useSignal(false);
  useLayoutEffect(() => {
    const stop = new AbortController();
    const listen = (
      type: "dragover" | "dragleave" | "drop",
      react: (event: DragEvent) => void,
    ): void => {
      const onFiles = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        isOver.value =
          type === "dragover" || (type === "dragleave" && event.relatedTarget !== null);
        react(event);
      };
      addEventListener(type, onFiles, { signal: stop.signal });
    };
    listen("dragover", () => undefined);
    listen("dragleave", () => undefined);
    listen("drop", ({ dataTransfer }) => onDrop([...(dataTransfer?.files ?? [])]));
    return () => stop.abort();
  }, [onDrop]);

  if (!isOver.value) return null;
  return (
    <div class="dropping">
      <Icon name="upload" />
      Drop a map to make a world of it
    </div>
  );
}
