import { BrainGraph_Figure as Figure } from "@prowl/client/v1";
import type { BrainGraph, Breakpoint } from "@prowl/client/v1";
import { signal, useSignal } from "@preact/signals";
import type { JSX, TargetedKeyboardEvent } from "preact";
import { useEffect } from "preact/hooks";

import type { Desk } from "../desk.js";
import { clamp } from "../map/point.js";
import { attempt } from "../notices.js";
import { breakpointOf } from "../past/breakpoints.js";
import { IconButton } from "../ui/controls.js";
import { repeat } from "../world/repeat.js";
import type { Draft } from "./draft.js";
import { Graph } from "./Graph.js";
import type { Stops } from "./Graph.js";
import { fetchBrain } from "./loading.js";
import type { LoadedBrain } from "./loading.js";
import { Source } from "./Source.js";

/** Someone else may reload the brain, and no frame says so. */
const FETCH_MS = 2000;
const RESIZE_KEYS: Partial<Record<string, number>> = { ArrowUp: 0.05, ArrowDown: -0.05 };

/** As a share of the window's height. */
const height = signal(0.42);
/** A narrow window has room for only one of the two. */
const side = signal<"Graph" | "Text">("Graph");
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

/** A new breakpoint is for the chosen NPC, or with none for all that have the brain. */
function stopsOf({ breakpoints, tools }: Desk, brain: string): Stops {
  const onOf = ({ id, figure, text }: BrainGraph["nodes"][number]): Breakpoint["on"] =>
    figure === Figure.STATE ? { case: "state", value: text } : { case: "node", value: id };
  const at = (on: Breakpoint["on"]): Breakpoint[] =>
    breakpoints.all.filter(
      (each) => each.brain === brain && each.on.case === on.case && each.on.value === on.value,
    );
  const chosen = tools.inspect.brain === brain ? tools.inspect.chosen.value : undefined;
  return {
    canSet: breakpoints.canSet,
    isSet: (node) => at(onOf(node)).length > 0,
    toggle: (node) => {
      const on = onOf(node);
      const set = at(on);
      attempt(
        set.length > 0 ? breakpoints.remove(set) : breakpoints.add(breakpointOf(on, chosen, brain)),
      );
    },
  };
}

function Brain({ desk, draft }: { desk: Desk; draft: Draft }): JSX.Element {
  const { inspect } = desk.tools;
  const canEdit = desk.session.canEdit.value;
  const loaded = draft.loaded.value;
  const told = inspect.brain === draft.name ? inspect.explanation.value : undefined;
  // In a past tick, the NPC may have had an earlier version.
  const earlier = useSignal<LoadedBrain | undefined>(undefined);
  const isStale = told !== undefined && told.brainVersion !== loaded?.version;
  const isEarlier = isStale && desk.timeline.still.value !== undefined;
  const drawn = isEarlier && earlier.value ? earlier.value : loaded;
  const graph = drawn?.graph;
  const explanation = told?.brainVersion === drawn?.version ? told : undefined;
  useEffect(() => {
    if (!isEarlier || told.brainVersion === earlier.value?.version) return;
    fetchBrain(desk.session, draft.name, told.tick).then(
      (brain) => (earlier.value = brain),
      () => undefined,
    );
  }, [isEarlier, told]);

  // The session reports failures, since its own calls meet them too.
  const fetch = (): Promise<void> => draft.fetch().catch(() => undefined);
  useEffect(() => {
    const stop = new AbortController();
    repeat(FETCH_MS, stop.signal, fetch);
    return () => stop.abort();
  }, [draft, isStale]);

  const reload = async (): Promise<void> => {
    const name = await draft.reload();
    if (name !== undefined && name !== draft.name) desk.openBrain(name);
    await inspect.explain();
  };
  const onKeyDown = (event: TargetedKeyboardEvent<HTMLElement>): void => {
    const { key, target, currentTarget, defaultPrevented } = event;
    const isInText = target instanceof HTMLElement && target.isContentEditable;
    if (key === "Escape" && isInText && !defaultPrevented) currentTarget.focus();
    if (!canEdit || !(event.ctrlKey || event.metaKey) || !["Enter", "s"].includes(key)) return;
    event.preventDefault();
    attempt(reload());
  };

  const isOpen = desk.showsBrain.value;
  return (
    <section
      class={`dock shows-${side.value.toLowerCase()}`}
      aria-label="Brain"
      tabIndex={-1}
      style={{ height: isOpen ? `${height.value * 100}vh` : undefined }}
      onKeyDown={onKeyDown}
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
          {drawn !== loaded && <span class="tag">as it was then</span>}
          {isOpen && (
            <div class="choice sides">
              {(["Graph", "Text"] as const).map((name) => (
                <button aria-pressed={side.value === name} onClick={() => (side.value = name)}>
                  {name}
                </button>
              ))}
            </div>
          )}
          {inspect.brain !== draft.name && (
            <IconButton
              icon="close"
              label="Close the brain"
              onClick={() => desk.openBrain(undefined)}
            />
          )}
        </header>
        {isOpen && graph && (
          <Graph
            replica={desk.timeline.replica}
            graph={graph}
            explanation={explanation}
            stops={drawn === loaded ? stopsOf(desk, draft.name) : undefined}
            onPick={(line, takesKeys) => {
              if (takesKeys) side.value = "Text";
              draft.caret.value = { line, column: 1, takesKeys };
            }}
          />
        )}
      </div>
      {isOpen && (loaded !== undefined || draft.isChanged) && (
        <Source
          draft={draft}
          canEdit={canEdit}
          runningLine={isStale ? undefined : told?.active.at(-1)?.line}
          onReload={() => attempt(reload())}
          onWork={(isHere) => desk.workOnBrain(draft.name, isHere)}
        />
      )}
    </section>
  );
}

/** A brain under the map, as a graph and as source. */
export function Dock({ desk }: { desk: Desk }): JSX.Element | null {
  const name = desk.shownBrain;
  if (!name || desk.session.role.value?.name === "player") return null;
  return <Brain key={name} desk={desk} draft={desk.draftOf(name)} />;
}
