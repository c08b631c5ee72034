import { Code, ConnectError, file } from "@prowl/client";
import type { File } from "@prowl/client/v1";
import { batch, signal } from "@preact/signals";

import { messageOf, notify } from "../notices.js";
import { Shelf } from "../shelf.js";
import { download } from "../world/downloads.js";
import { hasCode } from "../world/outage.js";
import { coalesced } from "../world/repeat.js";
import type { Session } from "../world/session.js";
import { checkBrain, fetchBrain, loadBrain } from "./loading.js";
import type { LoadedBrain } from "./loading.js";
import { nameIn } from "./name.js";

/** Something that the server said about a brain. Lines and columns count from 1. */
export interface Remark {
  severity: "error" | "warning";
  text: string;
  line: number;
  column: number;
}

/** Reads `lion.yaml:3:11: message`. A message that names no place goes on the first line. */
function remarkOf(severity: Remark["severity"], message: string): Remark {
  const [, line = 1, column = 1, text = message] = /^.*?:(\d+):(\d+): (.*)$/s.exec(message) ?? [];
  return { severity, text, line: Number(line), column: Number(column) };
}

interface Changes {
  text: string;
  /** The world's text when the changes began. */
  base: string;
}

/** What the browser keeps of a draft. */
interface Kept {
  changes?: Changes;
  /** The changes that Revert took back. */
  reverted?: Changes;
}

const shelf = new Shelf<Kept>("draft");

/** The editor ends every line the same way. */
const withNewlines = (text: string): string => text.replace(/\r\n?/g, "\n");

/** The names of the brains that this browser has changes to, for a world of this id. */
export function draftedBrains(worldId: string): string[] {
  return shelf.names().flatMap((key) => {
    const [world, name] = JSON.parse(key) as [string, string];
    return world === worldId && shelf.get(key)?.changes ? name : [];
  });
}

/** One brain as the world has it, and the user's changes, which the browser keeps until they are loaded. */
export class Draft {
  /** Undefined until it has been fetched, and null if the world has no such brain. */
  readonly loaded = signal<LoadedBrain | null | undefined>(undefined);
  readonly remarks = signal<Remark[]>([]);
  /** Each new value puts the editor's caret there. */
  readonly caret = signal<{ line: number; column: number; takesKeys: boolean } | undefined>(
    undefined,
  );
  readonly #kept = signal<Kept>({});
  readonly #session: Session;
  readonly #key: string;

  constructor(
    session: Session,
    readonly name: string,
  ) {
    this.#session = session;
    this.#key = JSON.stringify([session.worldId, name]);
    const read = (): unknown => (this.#kept.value = shelf.get(this.#key) ?? {});
    read();
    shelf.onChange(this.#key, session.closed, read);
  }

  get source(): string {
    return this.#changes?.text ?? withNewlines(this.loaded.value?.source ?? "");
  }

  get fileName(): string {
    return this.loaded.value?.fileName.split(/[/\\]/).at(-1) ?? `${this.name}.yaml`;
  }

  get isChanged(): boolean {
    return this.#changes !== undefined;
  }

  /** Whether someone else has loaded another version since the changes began. */
  get isOvertaken(): boolean {
    const loaded = this.loaded.value;
    return !!loaded && this.isChanged && this.#changes?.base !== loaded.source;
  }

  get canRestore(): boolean {
    return this.#session.canEdit.value && !this.isChanged && !!this.#kept.value.reverted;
  }

  edit(text: string): void {
    const { reverted } = this.#kept.value;
    const { source = "" } = this.loaded.value ?? {};
    const base = this.#changes?.base ?? (text === reverted?.text ? reverted.base : source);
    this.#keep({ reverted, changes: text === withNewlines(source) ? undefined : { text, base } });
  }

  revert(): void {
    this.#keep({ reverted: this.#changes });
  }

  restore(): void {
    this.#keep({ changes: this.#kept.value.reverted });
  }

  save(): void {
    download(this.#file.name, [this.source]);
  }

  readonly fetch = coalesced(async () => {
    const loaded = (await fetchBrain(this.#session, this.name)) ?? null;
    const known = this.loaded.peek();
    if (known !== undefined && loaded?.source === known?.source) return;
    this.loaded.value = loaded;
    if (this.isChanged) return;
    if (this.#session.canEdit.peek() && this.#kept.peek().changes) this.edit(this.source);
    this.remarks.value = [];
  });

  /** Marks the first error in the changes, or else their warnings. */
  readonly check = coalesced(async () => {
    const { source } = this;
    if (!this.isChanged) return;
    const remarks = await checkBrain(this.#session, this.#file).then(
      ({ warnings }) => warnings.map((warning) => remarkOf("warning", warning)),
      // The session reports every other failure, since its own calls meet it too.
      (error: unknown) =>
        hasCode(error, Code.InvalidArgument) ? [remarkOf("error", messageOf(error))] : undefined,
    );
    if (remarks && source === this.source) this.remarks.value = remarks;
  });

  /** Gives the name that it was loaded by, if it was. An error becomes a remark on its line. */
  async reload(): Promise<string | undefined> {
    const { source } = this;
    const base = this.#changes?.base ?? this.loaded.value?.source ?? "";
    try {
      const outcome = await loadBrain(this.#session, this.#file, { name: this.name, source: base });
      if (!outcome) return undefined;
      const { name, warnings, isNew } = outcome;
      // The session reports a failure here, and the next poll makes up for it.
      await this.fetch().catch(() => undefined);
      // Whatever was typed meanwhile is a change to the version that has just been loaded.
      if (source === this.source) this.#keep({});
      else if (name === this.name) this.#keep({ changes: { text: this.source, base: source } });
      if (name === this.name) {
        this.remarks.value = warnings.map((warning) => remarkOf("warning", warning));
        notify("news", `Reloaded ${name}`);
      } else {
        notify(
          "news",
          isNew ? `Loaded as a new brain, ${name}. Spawn an NPC to try it.` : `Replaced ${name}`,
        );
        if (warnings.length > 0) notify("warning", warnings.join("\n"));
      }
      return name;
    } catch (error) {
      const { code, rawMessage } = ConnectError.from(error);
      if (code !== Code.InvalidArgument) throw error;
      const remark = remarkOf("error", rawMessage);
      this.remarks.value = [remark];
      this.caret.value = { ...remark, takesKeys: true };
      return undefined;
    }
  }

  /** A key that cannot edit is shown only what the world has. */
  get #changes(): Changes | undefined {
    const { changes } = this.#kept.value;
    const loaded = this.loaded.value;
    const isLoaded = !!loaded && changes?.text === withNewlines(loaded.source);
    return this.#session.canEdit.value && !isLoaded ? changes : undefined;
  }

  /** Under another name it is another brain, which must not take this one's file. */
  get #file(): File {
    const name = nameIn(this.source) ?? this.name;
    const ending = /\.json$/i.test(this.fileName) ? "json" : "yaml";
    return file(name === this.name ? this.fileName : `${name}.${ending}`, this.source);
  }

  #keep(kept: Kept): void {
    batch(() => {
      this.#kept.value = kept;
      this.remarks.value = [];
    });
    if (!shelf.put(this.#key, (kept.changes ?? kept.reverted) && kept))
      notify(
        "warning",
        `The browser has no room for your changes to ${this.name}. Save them as a file.`,
      );
  }
}
