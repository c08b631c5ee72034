import { Facing } from "@prowl/client/v1";
import type { JSX } from "preact";

import type { Desk } from "../desk.js";
import { nameOf } from "../map/point.js";
import { FORMATIONS, VERBS } from "../tools/commander.js";
import type { Commander, GivenOrder } from "../tools/commander.js";
import { Choice, count, counted, NpcRow, Row, Section } from "../ui/controls.js";

const MOST_LISTED = 12;
const SLOT_REACH = 4;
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

const sideOf = (steps: number, one: string, other: string): string =>
  `${Math.abs(steps)} ${steps < 0 ? other : one}`;

/** A formation of the user's own, as seen from above with its front at the top. */
function Slots({ commander }: { commander: Commander }): JSX.Element {
  const steps = Array.from({ length: 2 * SLOT_REACH + 1 }, (_, index) => index - SLOT_REACH);
  const slots = [...steps].reverse().flatMap((ahead) => steps.map((right) => ({ ahead, right })));
  return (
    <Section title="Slots">
      <p class="hint">
        Click a slot for each NPC, in the order of the list below. Up is ahead, and × is the{" "}
        {commander.verb.value === "Move" ? "goal" : "leader"}.
      </p>
      <div class="slots">
        {slots.map((slot) => {
          const index = commander.indexOfSlot(slot);
          return (
            <button
              aria-label={`${sideOf(slot.ahead, "ahead", "behind")}, ${sideOf(slot.right, "right", "left")}`}
              aria-pressed={index >= 0}
              onClick={() => commander.toggleSlot(slot)}
            >
              {index >= 0 ? index + 1 : slot.ahead === 0 && slot.right === 0 && "×"}
            </button>
          );
        })}
      </div>
      <button
        disabled={commander.slots.value.length === 0}
        onClick={() => (commander.slots.value = [])}
      >
        Clear the slots
      </button>
    </Section>
  );
}

function Ranks({ commander }: { commander: Commander }): JSX.Element {
  const { formation, spacing, facing, verb } = commander;
  const isSquad = formation.value !== "Loose";
  return (
    <>
      <Choice title="Formation" options={[...FORMATIONS.keys()]} chosen={formation} />
      {formation.value === "Own" && <Slots commander={commander} />}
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
          {members.slice(0, MOST_LISTED).map((npc) => (
            <NpcRow npc={npc} />
          ))}
          {selected > MOST_LISTED && <p class="quiet">and {count(selected - MOST_LISTED)} more</p>}
        </Section>
      )}
    </>
  );
}
