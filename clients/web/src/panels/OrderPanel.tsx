import { Facing } from "@prowl/client/v1";
import type { JSX } from "preact";

import type { Desk } from "../desk.js";
import { nameOf } from "../map/point.js";
import { FORMATIONS, VERBS } from "../tools/commander.js";
import type { Commander, GivenOrder } from "../tools/commander.js";
import { Action, Choice, count, counted, Row, Section } from "../ui/controls.js";

const MOST_LISTED = 12;
const FACINGS = Object.values(Facing).filter((each) => typeof each === "number");

function textOf({ command }: GivenOrder): string {
  if (command.case === "moveTo") return `Move to (${nameOf(command.value)})`;
  if (command.case === "followId") return `Follow ${command.value}`;
  return command.case === "attackId" ? `Attack ${command.value}` : "Hold";
}

function outcomeOf({ busy, done, failed }: GivenOrder): string {
  return Object.entries({ "under way": busy.size, done, failed })
    .flatMap(([word, number]) => (number > 0 ? `${count(number)} ${word}` : []))
    .join(", ");
}

function Ranks({ commander }: { commander: Commander }): JSX.Element {
  const { formation, spacing, facing, verb } = commander;
  const isSquad = formation.value !== "Loose";
  return (
    <>
      <Choice title="Formation" options={[...FORMATIONS.keys()]} chosen={formation} />
      {isSquad && <Choice title="Spacing" options={[1, 2, 3, 4]} chosen={spacing} />}
      {isSquad && verb.value === "Move" && (
        <Section title="At the goal, face">
          <select
            aria-label="Facing"
            value={facing.value}
            onChange={({ currentTarget }) => {
              facing.value = FACINGS[currentTarget.selectedIndex] ?? Facing.UNSPECIFIED;
              currentTarget.blur();
            }}
          >
            {FACINGS.map((way) => (
              <option value={way}>
                {way === Facing.UNSPECIFIED ? "the way they came" : Facing[way].toLowerCase()}
              </option>
            ))}
          </select>
        </Section>
      )}
    </>
  );
}

export function OrderPanel({ desk }: { desk: Desk }): JSX.Element {
  const commander = desk.tools.order;
  desk.session.glance();
  const { members, verb, queues, orders } = commander;
  const selected = commander.selected.value.size;
  const aim =
    verb.value === "Move" ? "a cell to send them there" : `whom to ${verb.value.toLowerCase()}`;
  return (
    <>
      <p class="hint">
        {selected === 0
          ? "Click NPCs, or drag a box round them. With Shift, a box adds to those you have."
          : `Click ${aim}. Click an NPC that is selected to leave it out.`}
      </p>
      <Choice title="Order" options={VERBS} chosen={verb} />
      {verb.value !== "Attack" && <Ranks commander={commander} />}
      <label class="tick">
        <input
          type="checkbox"
          checked={queues.value}
          onChange={() => (queues.value = !queues.value)}
        />
        After their earlier orders
      </label>
      <div class="buttons">
        <button
          disabled={selected === 0}
          onClick={() => commander.give({ case: "hold", value: {} })}
        >
          Hold
        </button>
        <button
          disabled={selected === 0}
          title="Give them back to their brains"
          onClick={() => commander.give({ case: "release", value: {} })}
        >
          Release
        </button>
      </div>
      {orders.value.length > 0 && (
        <Section title="Your orders">
          {orders.value.slice(-MOST_LISTED).map((order) => (
            <Row name={textOf(order)}>{outcomeOf(order)}</Row>
          ))}
        </Section>
      )}
      {selected > 0 && (
        <Section title={`${counted(selected, "NPC")} selected`}>
          {members.slice(0, MOST_LISTED).map(({ id, brain, action }) => (
            <Row
              name={
                <>
                  {brain} <small>{String(id)}</small>
                </>
              }
            >
              <Action name={action} />
            </Row>
          ))}
          {selected > MOST_LISTED && <p class="quiet">and {count(selected - MOST_LISTED)} more</p>}
        </Section>
      )}
    </>
  );
}
