import type { ComponentChildren, JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";

/** Something that the server said about a brain. Lines and columns count from 1. */
export interface Remark {
  severity: "error" | "warning";
  text: string;
  line: number;
  column: number;
}

/** Reads `lion.yaml:3:11: message`. A message that names no place goes on the first line. */
export function remarkOf(severity: Remark["severity"], message: string): Remark {
  const [, line = 1, column = 1, text = message] = /^.*?:(\d+):(\d+): (.*)$/s.exec(message) ?? [];
  return { severity, text, line: Number(line), column: Number(column) };
}

const TOKENS = /((?<=^|\s)#.*)|([\w"-]+(?=:(?:\s|$)))|((?<![\w.])\d[\w.%/]*)|([{}[\],:]|- )/gm;
const TOKEN_KINDS = ["comment", "key", "number", "mark"];

function highlighted(source: string): ComponentChildren[] {
  // Splitting gives plain text and then each of the groups, in turn.
  return source.split(TOKENS).map((piece, index) => {
    const kind = TOKEN_KINDS[(index % (TOKEN_KINDS.length + 1)) - 1];
    return piece && kind ? <span class={kind}>{piece}</span> : piece;
  });
}

interface EditorProps {
  source: string;
  activeLines: number[];
  remarks: Remark[];
  /** Each new value of this puts the caret there. */
  caret: { line: number; column: number } | undefined;
  readOnly: boolean;
  onEdit: (source: string) => void;
}

/** A transparent text area over a coloured copy of its text, with marks under both. */
export function Editor(props: EditorProps): JSX.Element {
  const { source, activeLines, remarks, caret, readOnly, onEdit } = props;
  const field = useRef<HTMLTextAreaElement>(null);
  const caretLine = useRef<HTMLDivElement>(null);
  const coloured = useMemo(() => <pre aria-hidden>{highlighted(`${source}\n`)}</pre>, [source]);
  const numbers = useMemo(() => source.split("\n").map((_, row) => row + 1), [source]);

  useEffect(() => {
    if (!caret || !field.current) return;
    const before = field.current.value.split("\n").slice(0, caret.line - 1);
    const offset = before.reduce((sum, line) => sum + line.length + 1, caret.column - 1);
    field.current.focus({ preventScroll: true });
    field.current.setSelectionRange(offset, offset);
    caretLine.current?.scrollIntoView({ block: "center", inline: "start" });
  }, [caret]);

  return (
    <div class="editor">
      <div class="sheet">
        {caret && <div ref={caretLine} class="band" style={{ "--line": caret.line }} />}
        {[...new Set(activeLines)].map((line) => (
          <div class="band active" style={{ "--line": line }} />
        ))}
        {remarks.map(({ severity, text, line, column }) => (
          <div class={`band ${severity}`} style={{ "--line": line, "--column": column }}>
            <p role={severity === "error" ? "alert" : "note"}>
              <b>Line {line}</b> {text}
            </p>
          </div>
        ))}
        <pre class="numbers" aria-hidden>
          {numbers.join("\n")}
        </pre>
        {coloured}
        <textarea
          ref={field}
          aria-label="Brain source"
          value={source}
          readOnly={readOnly}
          spellcheck={false}
          wrap="off"
          onInput={(event) => {
            onEdit(event.currentTarget.value);
          }}
        />
      </div>
    </div>
  );
}
