import type { Link } from "@prowl/client/v1";
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";

import type { Desk } from "../desk.js";
import { nameOf } from "../map/point.js";
import { attempt } from "../notices.js";
import { count, Form, Row, Section } from "../ui/controls.js";

const MOST_LISTED = 30;

function endsOf({ from, to, oneWay }: Link): string {
  return from && to ? `(${nameOf(from)}) ${oneWay ? "→" : "↔"} (${nameOf(to)})` : "";
}

/** The form starts afresh when its link changes, but not when the server fills in the defaults. */
function keyOf({ name, cost = 1, oneWay, enabled = true }: Link): string {
  return JSON.stringify([name, cost, oneWay, enabled]);
}

function Settings({ desk, link }: { desk: Desk; link: Link }): JSX.Element {
  const linker = desk.tools.link;
  const { name, from, to, cost = 1, oneWay, enabled = true } = link;
  const board = desk.session.board.value;
  const canEdit = desk.session.canEdit.value;
  const save = (fields: FormData): void => {
    const settings = {
      name: (fields.get("name") as string).trim(),
      cost: Number(fields.get("cost")),
      oneWay: fields.has("one-way"),
      enabled: fields.has("open"),
    };
    attempt(linker.replace(link, { ...link, ...settings }));
  };
  return (
    <Section title="Chosen link">
      {[from, to].some((end) => end && !board?.isOpen(end)) && (
        <p class="note">An end is on blocked ground, so those on foot cannot take it.</p>
      )}
      <Form onSubmit={save} disabled={!canEdit}>
        <label>
          Name <input type="text" name="name" defaultValue={name} required autocomplete="off" />
        </label>
        <label>
          Cost{" "}
          <input
            type="number"
            name="cost"
            defaultValue={String(cost)}
            min={0.01}
            max={10_000}
            step="any"
            required
          />
        </label>
        <label>
          <input type="checkbox" name="one-way" defaultChecked={oneWay} /> Only A to B
        </label>
        <label>
          <input type="checkbox" name="open" defaultChecked={enabled} /> Open
        </label>
        {canEdit && (
          <>
            <button type="button" onClick={() => attempt(linker.replace(link, undefined))}>
              Remove
            </button>
            <button class="primary">Apply</button>
          </>
        )}
      </Form>
    </Section>
  );
}

export function LinkPanel({ desk }: { desk: Desk }): JSX.Element {
  const linker = desk.tools.link;
  const { links, chosen } = linker;
  const sought = useSignal("");
  const found = links.filter(({ name }) => name.toLowerCase().includes(sought.value.toLowerCase()));
  const anywhere = desk.session.world.value?.levels.length ? ", on any level" : "";
  const howTo = linker.start.value
    ? `Now click its other end${anywhere}.`
    : "Click two cells to make one.";
  return (
    <>
      <p class="hint">
        A link is one step between any two cells, such as a stair or a teleporter.{" "}
        {desk.session.canEdit.value && howTo}
      </p>
      {chosen && <Settings key={keyOf(chosen)} desk={desk} link={chosen} />}
      <Section title="Links">
        {(links.length > MOST_LISTED || sought.value) && (
          <input
            type="text"
            class="search"
            aria-label="Find a link"
            placeholder="Find by name"
            onInput={({ currentTarget }) => (sought.value = currentTarget.value)}
          />
        )}
        {found.slice(0, MOST_LISTED).map((link) => (
          <button
            key={link.name}
            class="item"
            aria-pressed={link === chosen}
            onClick={() => linker.choose(link)}
          >
            <Row
              name={
                <>
                  {link.name} {link.enabled === false && <small>shut</small>}
                </>
              }
            >
              {endsOf(link)}
            </Row>
          </button>
        ))}
        {found.length > MOST_LISTED && (
          <p class="quiet">and {count(found.length - MOST_LISTED)} more</p>
        )}
        {links.length === 0 && <p class="quiet">This map has none.</p>}
      </Section>
    </>
  );
}
