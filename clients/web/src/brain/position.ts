/** The way from the top of a YAML document: a key for each map, and null for each list. */
export type Path = (string | null)[];

/** What may be typed next in a YAML document. */
export interface Position {
  /** To the value that is being written. */
  path: Path;
  takesKey: boolean;
  takesScalar: boolean;
  /** The keys that its map has so far. */
  keys: string[];
}

/** A map or a list that is open. One in brackets has no indent. */
interface Level {
  isList: boolean;
  indent?: number;
  /** The key whose value is being read. A list in brackets has one in `[act: bite]`. */
  key?: string;
  keys: string[];
}

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"|'[^']*'`;
const TOKENS = new RegExp(
  String.raw`(?<=^|\s)(#.*)|(${QUOTED}|[\w$][\w.-]*) *:(?=[\s"[{]|$)|([{}[\],]|-(?=\s|$))|${QUOTED}|[\w.-]+`,
  "g",
);

/** Follows the nesting of a document that stops short, and so may not parse. */
class Nesting {
  readonly levels: Level[] = [];

  get top(): Level | undefined {
    return this.levels.at(-1);
  }

  get isInBrackets(): boolean {
    return this.top !== undefined && this.top.indent === undefined;
  }

  /** Says whether the line ends in a comment. */
  read(line: string): boolean {
    for (const { 1: comment, 2: key, 3: mark, index } of line.matchAll(TOKENS)) {
      if (comment !== undefined) return true;
      const startsBlock = !this.isInBrackets && isIndent(line.slice(0, index));
      if (mark === "-" && startsBlock) this.#enter(true, index);
      else if (mark === "{" || mark === "[") this.levels.push({ isList: mark === "[", keys: [] });
      else if ((mark === "}" || mark === "]") && this.isInBrackets) this.levels.pop();
      else if (mark === "," && this.isInBrackets) this.#name(undefined);
      if (key === undefined) continue;
      if (startsBlock) this.#enter(false, index);
      if (startsBlock || this.isInBrackets) this.#name(key.replace(/["']/g, "").toLowerCase());
    }
    return false;
  }

  /** Closes the blocks that a key, or a list's item, in this column is outside of. */
  leave(isList: boolean, column: number): void {
    const isOutside = ({ indent = -1, isList: wasList }: Level): boolean =>
      indent > column || (indent === column && wasList && !isList);
    while (this.top && isOutside(this.top)) this.levels.pop();
  }

  #enter(isList: boolean, indent: number): void {
    this.leave(isList, indent);
    if (this.top?.indent !== indent || this.top.isList !== isList)
      this.levels.push({ isList, indent, keys: [] });
  }

  #name(key: string | undefined): void {
    if (!this.top) return;
    this.top.key = key;
    if (key !== undefined && !this.top.isList) this.top.keys.push(key);
  }
}

const isIndent = (text: string): boolean => /^[ -]*$/.test(text);

/** Takes the document up to the word that is being typed. Undefined in a comment or a longer value. */
export function positionAfter(text: string): Position | undefined {
  const nesting = new Nesting();
  const lines = text.split("\n");
  const line = lines.pop() ?? "";
  for (const each of lines) nesting.read(each);
  if (nesting.read(line)) return undefined;

  const { isInBrackets } = nesting;
  const startsBlock = !isInBrackets && isIndent(line);
  if (!startsBlock && !/(^|:\s|[{[,])\s*$/.test(line)) return undefined;
  if (startsBlock) nesting.leave(false, line.length);
  const { top, levels } = nesting;
  if (top && startsBlock && top.indent === line.length) top.key = undefined;
  const wantsKey = top?.isList === false && top.key === undefined;
  return {
    path: levels.flatMap(({ isList, key }) => [
      ...(isList ? [null] : []),
      ...(key === undefined ? [] : [key]),
    ]),
    takesKey: startsBlock || (isInBrackets && top?.key === undefined),
    takesScalar: !wantsKey,
    keys: wantsKey ? top.keys : [],
  };
}
