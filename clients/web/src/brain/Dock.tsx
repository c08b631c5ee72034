import type { Explanation } from "@prowl/client/v1";
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";

import type { Desk } from "../desk.js";
import { clamp } from "../map/point.js";
import { attempt } from "../notices.js";
import { IconButton } from "../ui/controls.js";
import { repeat } from "../world/repeat.js";
import type { Draft } from "./draft.js";
import { Editor } from "./Editor.js";
import { Graph } from "./Graph.js";

/** Someone else may reload the brain, and no frame says so. */
const FETCH_MS = 2000;
const RESIZE_KEYS: Partial<Record<string, number>> = { ArrowUp: 0.05, ArrowDown: -0.05 };

/** As a share of the window's height. */
const height = signal(0.42);
const resize = (share: number): number => (height.value = clamp(share, 0.2, 0.8));

function Handle(): JSX.Element {
  return (
    <div
      class="handle"
      role="separator"
      aria-label="Height of the brain"
      aria-valuenow={Math.round(height.value * 100)}
      tabIndex={0}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={({ buttons, clientY }) => buttons && resize(1 - clientY / innerHeight)}
      onKeyDown={(event) => {
        const change = RESIZE_KEYS[event.key];
        if (change === undefined) return;
        event.stopPropagation();
        resize(height.value + change);
      }}
    />
  );
}

interface BrainProps {
  desk: Desk;
  draft: Draft;
  explanation: Explanation | undefined;
}

function Source({ desk, draft, explanation }: BrainProps): JSX.Element {
  const canEdit = desk.session.canEdit.value;
  const reload = (): void => attempt(draft.reload().then(desk.tools.inspect.explain));
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "Escape" && event.target instanceof HTMLElement) event.target.blur();
    if (!canEdit || !(event.ctrlKey || event.metaKey) || !["Enter", "s"].includes(event.key))
      return;
    event.preventDefault();
    reload();
  };
  return (
    <div class="source" onKeyDown={onKeyDown}>
      <header>
        <h3>
          {draft.loaded.value?.fileName.split("/").at(-1)}{" "}
          {draft.isChanged && <span class="tag">changed</span>}
        </h3>
        {draft.isChanged && (
          <button class="plain" onClick={() => draft.edit(undefined)}>
            Revert
          </button>
        )}
        {canEdit && (
          <button class={draft.isChanged ? "primary" : ""} title="Ctrl+Enter" onClick={reload}>
            Reload
          </button>
        )}
      </header>
      <Editor
        source={draft.source}
        activeLines={
          draft.isChanged ? [] : (explanation?.active.slice(-1).map(({ line }) => line) ?? [])
        }
        remarks={draft.remarks.value}
        caret={draft.caret.value}
        readOnly={!canEdit}
        onEdit={(source) => draft.edit(source)}
      />
    </div>
  );
}

function Brain(props: BrainProps): JSX.Element {
  const { desk, draft, explanation } = props;
  useEffect(() => {
    const stop = new AbortController();
    // The session reports failures, since its own calls meet them too.
    repeat(FETCH_MS, stop.signal, () => draft.fetch().catch(() => undefined));
    return () => stop.abort();
  }, [draft]);

  const graph = draft.loaded.value?.graph;
  const isOpen = desk.showsBrain.value;
  return (
    <section
      class="dock"
      aria-label="Brain"
      style={{ height: isOpen ? `${height.value * 100}vh` : undefined }}
    >
      {isOpen && <Handle />}
      <div class="drawing">
        <header>
          <IconButton
            icon={isOpen ? "down" : "up"}
            label={isOpen ? "Hide the brain" : "Show the brain"}
            shortcut="B"
            onClick={() => (desk.showsBrain.value = !isOpen)}
          />
          <h3>Brain of {draft.name}</h3>
        </header>
        {isOpen && graph && (
          <Graph
            graph={graph}
            explanation={explanation}
            onPick={(line) => (draft.caret.value = { line, column: 1 })}
          />
        )}
      </div>
      {isOpen && graph && <Source key={draft.name} {...props} />}
    </section>
  );
}

/** The chosen NPC's brain under the map, as a graph and as source. */
export function Dock({ desk }: { desk: Desk }): JSX.Element | null {
  const { inspect } = desk.tools;
  const explanation = inspect.explanation.value;
  const name = explanation?.entity?.decision?.brain ?? inspect.entity?.brain;
  if (!name || desk.session.role.value?.name === "player") return null;
  return <Brain desk={desk} draft={desk.draftOf(name)} explanation={explanation} />;
}
