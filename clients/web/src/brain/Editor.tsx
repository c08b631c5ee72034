import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
} from "@codemirror/autocomplete";
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentWithTab,
  isolateHistory,
} from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import {
  bracketMatching,
  indentOnInput,
  indentService,
  syntaxHighlighting,
} from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import type { Text } from "@codemirror/state";
import {
  Decoration,
  drawSelection,
  EditorView,
  highlightActiveLine,
  keymap,
  lineNumbers,
  tooltips,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { clamp } from "../map/point.js";
import { completeBrain } from "./completion.js";
import type { Draft } from "./draft.js";

const RUNNING = Decoration.line({ class: "running" });
const setRunningLine = StateEffect.define<number | undefined>();
const runningLine = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, changes, newDoc }) {
    const effect = effects.find((each) => each.is(setRunningLine));
    if (!effect) return marks.map(changes);
    const line = effect.value;
    return Decoration.set(line ? [RUNNING.range(offsetOf(newDoc, line, 1))] : []);
  },
  provide: (field) => EditorView.decorations.from(field),
});

function offsetOf(text: Text, line: number, column: number): number {
  const { from, to } = text.line(clamp(line, 1, text.lines));
  return Math.min(from + column - 1, to);
}

/** A line after a key with no value goes under that key. The YAML package would keep it level. */
const indentUnderKey = indentService.of((context, at) => {
  const { text } = context.lineAt(at, -1);
  const lead = /^([ -]*)[^\s#][^#{[]*:\s*(#.*)?$/.exec(text)?.[1];
  return context.simulatedBreak === at && lead !== undefined
    ? lead.length + context.unit
    : undefined;
});

function freshState(draft: Draft, readOnly: boolean): EditorState {
  return EditorState.create({
    doc: draft.source,
    extensions: [
      yaml(),
      syntaxHighlighting(classHighlighter),
      lineNumbers(),
      history(),
      drawSelection(),
      highlightActiveLine(),
      indentOnInput(),
      indentUnderKey,
      bracketMatching(),
      closeBrackets(),
      search({ top: true }),
      autocompletion({ override: [completeBrain], icons: false, interactionDelay: 0 }),
      tooltips({ position: "fixed" }),
      runningLine,
      keymap.of([
        // The dock takes this one, to reload.
        { key: "Mod-Enter", run: () => true },
        { key: "Tab", run: acceptCompletion },
        indentWithTab,
        ...closeBracketsKeymap,
        ...searchKeymap,
        // Escape is left to the dock, which then takes the keyboard out of the text.
        ...defaultKeymap.filter(({ key }) => key !== "Escape"),
        ...historyKeymap,
      ]),
      EditorState.readOnly.of(readOnly),
      EditorView.darkTheme.of(true),
      EditorView.contentAttributes.of({ "aria-label": "Brain source" }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged && state.sliceDoc() !== draft.source) draft.edit(state.sliceDoc());
      }),
    ],
  });
}

/** Replaces only the part that differs, so that the caret and the view stay where they are. */
function show(view: EditorView, text: string): void {
  const old = view.state.sliceDoc();
  if (old === text) return;
  const most = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === text[head]) head++;
  while (head + tail < most && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  view.dispatch({
    changes: { from: head, to: old.length - tail, insert: text.slice(head, text.length - tail) },
    annotations: isolateHistory.of("full"),
  });
}

/** Each draft keeps its undo history and its caret while another brain is on show. */
const states = new WeakMap<Draft, EditorState>();

interface EditorProps {
  draft: Draft;
  running: number | undefined;
  readOnly: boolean;
}

/** CodeMirror on one draft's text. */
export function Editor({ draft, running, readOnly }: EditorProps): JSX.Element {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>();
  const [{ source }, remarks, caret] = [draft, draft.remarks.value, draft.caret.value];

  useLayoutEffect(() => {
    const state = states.get(draft) ?? freshState(draft, readOnly);
    const view = (editor.current = new EditorView({ state, parent: parent.current ?? undefined }));
    return () => {
      states.set(draft, view.state);
      view.destroy();
      draft.caret.value = undefined;
    };
  }, [draft]);

  useLayoutEffect(() => editor.current && show(editor.current, draft.source), [source]);

  useLayoutEffect(
    () => editor.current?.dispatch({ effects: setRunningLine.of(running) }),
    [running, source],
  );

  useLayoutEffect(() => {
    const view = editor.current;
    const marks = remarks.map(({ severity, text, line, column }) => {
      const from = view ? offsetOf(view.state.doc, line, column) : 0;
      return { severity, message: text, from, to: view?.state.wordAt(from)?.to ?? from };
    });
    view?.dispatch(setDiagnostics(view.state, marks));
    // Remarks take their room from the text, and must not cover the line that is being typed.
    if (view?.hasFocus && marks.length > 0) view.dispatch({ scrollIntoView: true });
  }, [remarks]);

  useLayoutEffect(() => {
    const view = editor.current;
    if (!view || !caret) return;
    const anchor = offsetOf(view.state.doc, caret.line, caret.column);
    view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
    if (caret.takesKeys) view.focus();
  }, [caret]);

  return <div ref={parent} class="editor" />;
}
