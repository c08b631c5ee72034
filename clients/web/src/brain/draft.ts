import { Code, ConnectError } from "@prowl/client";
import type { BrainGraph } from "@prowl/client/v1";
import { batch, signal } from "@preact/signals";

import { notify } from "../notices.js";
import type { Session } from "../world/session.js";
import { textFile } from "../world/shipped.js";
import { remarkOf } from "./Editor.js";
import type { Remark } from "./Editor.js";

interface Loaded {
  fileName: string;
  source: string;
  graph: BrainGraph | undefined;
}

/** One brain as the world has it, and the user's changes that it does not have yet. */
export class Draft {
  readonly loaded = signal<Loaded | undefined>(undefined);
  readonly remarks = signal<Remark[]>([]);
  readonly caret = signal<{ line: number; column: number } | undefined>(undefined);
  readonly #edited = signal<string | undefined>(undefined);
  readonly #session: Session;

  constructor(
    session: Session,
    readonly name: string,
  ) {
    this.#session = session;
  }

  get source(): string {
    return this.#edited.value ?? this.loaded.value?.source ?? "";
  }

  get isChanged(): boolean {
    return this.source !== (this.loaded.value?.source ?? "");
  }

  /** With no text, it goes back to what the world has. */
  edit(source: string | undefined): void {
    batch(() => {
      this.#edited.value = source;
      this.remarks.value = [];
    });
  }

  async fetch(): Promise<void> {
    const { client, worldId } = this.#session;
    const { brain, graph } = await client.worlds.getBrain({ worldId, name: this.name });
    const content = brain?.content.value ?? "";
    const source = typeof content === "string" ? content : new TextDecoder().decode(content);
    if (source === this.loaded.peek()?.source) return;
    this.loaded.value = { fileName: brain?.name ?? "", source, graph };
  }

  /** A brain with an error changes nothing, and the error becomes a remark on its line. */
  async reload(): Promise<void> {
    const { client, worldId } = this.#session;
    const { source } = this;
    try {
      const brain = textFile(this.loaded.value?.fileName ?? "", source);
      const { name, warnings } = await client.worlds.loadBrain({ worldId, brain });
      await Promise.all([this.fetch(), this.#session.refresh()]);
      if (name !== this.name) {
        notify("news", `Loaded as a new brain, ${name}. Spawn an NPC to try it.`);
        return;
      }
      if (source === this.source) this.edit(undefined);
      this.remarks.value = warnings.map((warning) => remarkOf("warning", warning));
      notify("news", `Reloaded ${name}`);
    } catch (error) {
      const { code, rawMessage } = ConnectError.from(error);
      if (code !== Code.InvalidArgument) throw error;
      const remark = remarkOf("error", rawMessage);
      this.remarks.value = [remark];
      this.caret.value = remark;
    }
  }
}
