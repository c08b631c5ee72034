import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

import { IconButton } from "../ui/controls.js";
import type { Draft } from "./draft.js";
import { Editor } from "./Editor.js";

/** The pause in typing after which the text is checked. */
const CHECK_MS = 500;

interface SourceProps {
  draft: Draft;
  canEdit: boolean;
  runningLine: number | undefined;
  onReload: () => void;
  /** Told when the keyboard comes here, and when it leaves. */
  onWork: (isHere: boolean) => void;
}

function Remarks({ draft }: { draft: Draft }): JSX.Element {
  return (
    <div class="remarks">
      {draft.loaded.value === null && (
        <p role="note">The world has no brain of this name now. Reload adds it.</p>
      )}
      {draft.isOvertaken && (
        <p role="note">
          Someone else has changed this brain since you began. Revert shows their version.
        </p>
      )}
      {draft.remarks.value.map((remark) => (
        <p class={remark.severity} role={remark.severity === "error" ? "alert" : "note"}>
          <button onClick={() => (draft.caret.value = { ...remark, takesKeys: true })}>
            Line {remark.line}
          </button>{" "}
          {remark.text}
        </p>
      ))}
    </div>
  );
}

/** A brain's text, with what can be done with it and what the server says of it. */
export function Source({
  draft,
  canEdit,
  runningLine,
  onReload,
  onWork,
}: SourceProps): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const timer = setTimeout(() => void draft.check(), CHECK_MS);
    return () => clearTimeout(timer);
  }, [draft.source]);

  // Whoever clicks one of these is working on the text, so the next key goes there.
  const backToText = ({ detail }: MouseEvent): void => {
    if (detail > 0) element.current?.querySelector<HTMLElement>("[role=textbox]")?.focus();
  };
  return (
    <div
      ref={element}
      class="source"
      onFocusIn={() => onWork(true)}
      onFocusOut={() => onWork(false)}
    >
      <header onClick={backToText}>
        <h3>{draft.fileName}</h3>
        {draft.isChanged && <span class="tag">changed</span>}
        {draft.isChanged && (
          <button class="plain" onClick={() => draft.revert()}>
            Revert
          </button>
        )}
        {draft.canRestore && (
          <button class="plain" onClick={() => draft.restore()}>
            Restore my changes
          </button>
        )}
        <IconButton icon="download" label="Save as a file" onClick={() => draft.save()} />
        {canEdit && (
          <button class={draft.isChanged ? "primary" : ""} title="Ctrl+Enter" onClick={onReload}>
            Reload
          </button>
        )}
      </header>
      <Editor
        draft={draft}
        running={draft.isChanged ? undefined : runningLine}
        readOnly={!canEdit}
      />
      <Remarks draft={draft} />
    </div>
  );
}
