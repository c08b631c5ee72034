import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";

import { attempt } from "../notices.js";
import { givenIn, givenOf, unpacked } from "../preview/files.js";
import type { Given } from "../preview/files.js";
import { Icon } from "./Icon.js";

interface FileButtonProps {
  label: string;
  isForFolder?: boolean;
  onFiles: (files: Given[]) => void;
}

export function FileButton({ label, isForFolder = false, onFiles }: FileButtonProps): JSX.Element {
  return (
    <label class="button">
      {label}
      <input
        type="file"
        multiple
        {...{ webkitdirectory: isForFolder }}
        onChange={({ currentTarget }) => {
          attempt(unpacked(givenOf(currentTarget.files ?? [])).then(onFiles));
          currentTarget.value = "";
        }}
      />
    </label>
  );
}

/** Takes files and folders that are dropped anywhere on the page. */
export function DropZone({
  onDrop,
}: {
  onDrop: (files: Given[]) => Promise<void>;
}): JSX.Element | null {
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
    listen(
      "drop",
      ({ dataTransfer }) =>
        dataTransfer && attempt(givenIn(dataTransfer).then(unpacked).then(onDrop)),
    );
    return () => stop.abort();
  }, [onDrop]);

  if (!isOver.value) return null;
  return (
    <div class="dropping">
      <Icon name="upload" />
      Drop a map, a folder, a brain or a saved world
    </div>
  );
}
