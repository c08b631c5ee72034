/** With room to spare under the server's limit on a term's length. */
const MOST_RANGES_IN_TERM = 45;
const MOST_CHOICES = 200;

/** Something that can be ticked, and the term of the collision rule that makes it block. */
export interface Choice {
  term: string;
  label: string;
  note?: string;
}

/** An `and` in a name would otherwise join two conditions. */
export function termFor(kind: string, name: string): string {
  return / and /i.test(name) ? `${kind}:"${name}"` : `${kind}:${name}`;
}

/** One for each different name, with how often it occurs, the commonest first. */
export function countedChoices(kind: string, names: string[]): Choice[] {
  const counts = new Map<string, number>();
  for (const name of names) if (name.trim()) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts]
    .sort((a, b) => b[1] - a[1])
    .slice(0, MOST_CHOICES)
    .map(([name, times]) => ({ term: termFor(kind, name), label: name, note: String(times) }));
}

/** `tiles:` terms for these numbers, with runs written as ranges. */
export function tileTerms(tiles: Iterable<number>): string[] {
  const runs: [number, number][] = [];
  for (const tile of [...tiles].sort((a, b) => a - b)) {
    const last = runs.at(-1);
    if (last?.[1] === tile - 1 && last[0] >= 0) last[1] = tile;
    else runs.push([tile, tile]);
  }
  const ranges = runs.map(([first, last]) => (first === last ? `${first}` : `${first}-${last}`));
  const terms = [];
  while (ranges.length > 0) terms.push(`tiles:${ranges.splice(0, MOST_RANGES_IN_TERM).join(",")}`);
  return terms;
}

export function asScenarioLine(terms: string[]): string {
  return `collision: [${terms.map((term) => JSON.stringify(term)).join(", ")}]`;
}

/** Quoted for a POSIX shell. */
export function asFlags(terms: string[]): string {
  const word = (term: string): string =>
    /^[\w:,.=/-]+$/.test(term) ? term : `'${term.replaceAll("'", `'\\''`)}'`;
  return terms.map((term) => `--collision ${word(term)}`).join(" ");
}
