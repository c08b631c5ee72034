import { create } from "@bufbuild/protobuf";
import { GridEditSchema, LinkSchema } from "@prowl/client/v1";
import type { Link } from "@prowl/client/v1";
import { signal } from "@preact/signals";
import type { ReadonlySignal } from "@preact/signals";

import { INK } from "../draw/colors.js";
import type { Pen } from "../draw/pen.js";
import { drawPin } from "../draw/search.js";
import { levelOf, same } from "../map/point.js";
import type { Point } from "../map/point.js";
import { attempt } from "../notices.js";
import type { History } from "../world/history.js";
import type { Session } from "../world/session.js";
import type { Tool } from "./tool.js";

/** Shows the map's links, and makes one of each two clicks. */
export class Linker implements Tool {
  /** The first end of the link that is being made. */
  readonly start = signal<Point | undefined>(undefined);
  readonly #chosenName = signal<string | undefined>(undefined);
  readonly #session: Session;
  readonly #history: History;
  readonly #cursor: ReadonlySignal<Point | undefined>;
  #made = 0;

  constructor(session: Session, history: History, cursor: ReadonlySignal<Point | undefined>) {
    this.#session = session;
    this.#history = history;
    this.#cursor = cursor;
  }

  get links(): Link[] {
    return this.#session.board.value?.grid.links ?? [];
  }

  get chosen(): Link | undefined {
    return this.#named(this.#chosenName.value);
  }

  choose({ name, from, to }: Link): void {
    this.start.value = undefined;
    this.#chosenName.value = name;
    const end = to && this.#session.board.value?.has(to) && levelOf(to) !== from?.z ? to : from;
    if (end) this.#session.showCell(end);
  }

  /** The first click on a link's end chooses that link. A second starts another link there. */
  click(cell: Point): void {
    const from = this.start.value;
    const here = this.#session.board.value?.linksAt(cell) ?? [];
    const [first] = here;
    if (from) {
      this.start.value = undefined;
      if (!same(from, cell)) attempt(this.#add(from, cell));
    } else if (first && !here.some(({ name }) => name === this.#chosenName.value)) {
      this.#chosenName.value = first.name;
    } else if (this.#session.canEdit.value) {
      this.start.value = cell;
      this.#chosenName.value = undefined;
    }
  }

  cancel(): void {
    this.start.value = this.#chosenName.value = undefined;
  }

  /** Puts one link in place of another. Without the first it adds, and without the second it removes. */
  async replace(old: Link | undefined, link: Link | undefined): Promise<void> {
    if (link && link.name !== old?.name && this.#named(link.name))
      throw new Error(`Another link is named ${link.name}.`);
    const swap = async (out: Link | undefined, back: Link | undefined): Promise<void> => {
      const removeLinks = out && out.name !== back?.name ? [out.name] : [];
      await this.#session.edit(create(GridEditSchema, { links: back ? [back] : [], removeLinks }));
      this.#chosenName.value = back?.name;
    };
    await this.#history.perform({
      name: `the ${old ? (link ? "change" : "removal") : "making"} of ${(link ?? old)?.name ?? ""}`,
      redo: () => swap(old, link),
      undo: () => swap(link, old),
    });
  }

  draw(pen: Pen): void {
    const { from = this.start.value, to } = this.chosen ?? {};
    if (!from) return;
    const end = to ?? this.#cursor.value ?? from;
    if (pen.board.has(from) && pen.board.has(end))
      pen.line([pen.pixelOf(from), pen.pixelOf(end)], INK.link, 2.5, to ? [] : [4, 6]);
    drawPin(pen, from, "A", INK.link);
    if (to) drawPin(pen, to, "B", INK.link);
  }

  #named(name: string | undefined): Link | undefined {
    return this.links.find((link) => link.name === name);
  }

  #add(from: Point, to: Point): Promise<void> {
    const names = new Set(this.links.map(({ name }) => name));
    this.#made++;
    while (names.has(`link ${this.#made}`)) this.#made++;
    return this.replace(undefined, create(LinkSchema, { name: `link ${this.#made}`, from, to }));
  }
}
