import { EntityKind } from "@prowl/client/v1";
import type { Explanation, Explanation_Condition, Value } from "@prowl/client/v1";
import type { ComponentChildren, JSX } from "preact";

import type { Desk } from "../desk.js";
import { titleOfEntity } from "../map/bodies.js";
import { nameOf } from "../map/point.js";
import { attempt } from "../notices.js";
import { markOf, titleOf } from "../past/lane.js";
import { Action, count, counted, IconButton, rounded, Row, Section } from "../ui/controls.js";
import { Overview } from "./Overview.js";
import { Claim, Mention, Pick, Verdict } from "./Picks.js";

const MOST_CANDIDATES = 5;
const MOST_MARKS = 6;
const KIND_NAMES: Partial<Record<EntityKind, string>> = {
  [EntityKind.PLAYER]: "Player",
  [EntityKind.OBJECT]: "Object",
};

function textOf(value: Value | undefined): string {
  const kind = value?.kind;
  if (kind?.case === "number") return rounded(kind.value);
  return kind?.case === "cell" ? nameOf(kind.value) : String(kind?.value ?? "");
}

function List({
  title,
  children,
}: {
  title: string;
  children: ComponentChildren[];
}): JSX.Element | null {
  return children.length > 0 ? <Section title={title}>{children}</Section> : null;
}

function Condition({ text, holds, terms, tested }: Explanation_Condition): JSX.Element {
  const values = terms
    .filter(({ name }) => name !== text)
    .map(({ name, value }) => `${name} is ${textOf(value)}`);
  return (
    <div
      class={`condition ${holds ? "holds" : "fails"} ${tested ? "" : "untested"}`}
      title={tested ? undefined : "The brain did not test this in this tick"}
    >
      <i role="img" aria-label={String(holds)} />
      <code>{text}</code>
      {values.length > 0 && <small>{values.join(", ")}</small>}
    </div>
  );
}

/** The transitions of this tick, and the conditions that came out otherwise than in the one before. */
function Turn({ now, before }: { now: Explanation; before?: Explanation }): JSX.Element | null {
  const isComparable = before?.tick === now.tick - 1n && before.brainVersion === now.brainVersion;
  const turned = now.conditions.filter(({ node, text, holds, tested }) => {
    const was = before?.conditions.filter((each) => each.node === node && each.text === text);
    return isComparable && tested && was?.at(-1)?.holds === !holds;
  });
  if (turned.length + now.transitions.length === 0) return null;
  return (
    <div class="turn">
      <Section title="Changed in this tick">
        {now.transitions.map(({ text }) => (
          <p>{text}</p>
        ))}
        {turned.map((condition) => (
          <Condition {...condition} />
        ))}
      </Section>
    </div>
  );
}

/** Up to the tick on show. A server that keeps no past still tells of the latest decisions. */
function Lately({ desk, explanation }: { desk: Desk; explanation: Explanation }): JSX.Element {
  const { timeline, lane } = desk;
  const marks =
    timeline.span && !lane.isFilling.value
      ? lane.marks.value.filter(({ tick }) => tick <= explanation.tick)
      : explanation.changes.map(({ tick, decision }) => markOf(tick, decision));
  return (
    <List title="Lately">
      {marks
        .slice(-MOST_MARKS)
        .reverse()
        .map((mark) => (
          <button class="item mark" onClick={() => timeline.goTo(mark.tick)}>
            <Row name={mark.event ?? <Action name={mark.action ?? titleOf(mark)} />}>
              {mark.targetId !== undefined && `target ${mark.targetId}, `}tick {count(mark.tick)}
            </Row>
            {!mark.event && <small>{mark.reason}</small>}
          </button>
        ))}
    </List>
  );
}

function Reasons({ desk, explanation }: { desk: Desk; explanation: Explanation }): JSX.Element {
  const { notes, conditions, scores, plans, picks, claims, variables, candidates, path, sight } =
    explanation;
  return (
    <>
      {notes.map((note) => (
        <p class="note">{note}</p>
      ))}
      <List title="Scores">
        {scores.map(({ option, score, allowed, chosen }) => (
          <Row name={chosen ? <b>{option}</b> : option}>
            {allowed ? rounded(score) : "not allowed"}
          </Row>
        ))}
      </List>
      <List title="Goals">
        {plans.map(({ goal, pursued, verdict, actions }) => (
          <Row name={pursued ? <b>{goal}</b> : goal}>{actions.join(" → ") || verdict}</Row>
        ))}
      </List>
      <List title="Conditions">
        {conditions.map((condition) => (
          <Condition {...condition} />
        ))}
      </List>
      <List title="Claims">
        {claims.map((claim) => (
          <Claim desk={desk} claim={claim} />
        ))}
      </List>
      <List title="What it would pick now">
        {picks.map((pick) => (
          <Pick desk={desk} pick={pick} />
        ))}
      </List>
      <List title="Possible targets">
        {candidates.slice(0, MOST_CANDIDATES).map(({ id, distance, verdict }) => (
          <Row
            name={
              <>
                <Mention desk={desk} id={id}>
                  {titleOfEntity(id, desk.timeline.replica)}
                </Mention>{" "}
                {!verdict.includes("on another level") && (
                  <small>{counted(distance, "step")}</small>
                )}
              </>
            }
          >
            <Verdict text={verdict} />
          </Row>
        ))}
      </List>
      <List title="Variables">
        {variables.map(({ name, value }) => (
          <Row name={name}>{textOf(value)}</Row>
        ))}
      </List>
      <Section title="On the map">
        <Row name="Path">{path?.x.length ? `${counted(path.x.length, "cell")} ahead` : "none"}</Row>
        <Row name="Sight">{sight ? counted(sight.x.length, "cell") : "knows where all are"}</Row>
      </Section>
    </>
  );
}

export function InspectPanel({ desk }: { desk: Desk }): JSX.Element {
  const { inspect } = desk.tools;
  desk.session.glance();
  const explanation = inspect.explanation.value;
  const isPast = desk.timeline.tick.value !== undefined;
  // The explanation is a moment older than the replica, but agrees with the rest of the panel.
  const entity = explanation?.entity
    ? { ...explanation.entity, ...explanation.entity.decision }
    : inspect.entity;
  if (!entity) return <Overview desk={desk} />;
  return (
    <>
      <header class="subject">
        <h2>
          {KIND_NAMES[entity.kind] ?? entity.brain} <small>{String(entity.id)}</small>
        </h2>
        {desk.session.canEdit.value && !isPast && (
          <IconButton
            icon="bin"
            label="Remove"
            shortcut="Delete"
            onClick={() => attempt(inspect.remove())}
          />
        )}
        <IconButton icon="close" label="Let go" shortcut="Esc" onClick={() => inspect.cancel()} />
      </header>
      <div class="decision">
        <Row name={entity.kind !== EntityKind.OBJECT && <Action name={entity.action ?? ""} />}>
          at {entity.cell && nameOf(entity.cell)}
        </Row>
        <p class="quiet">{entity.reason}</p>
      </div>
      {explanation && (
        <>
          {(isPast || !desk.session.isTicking) && (
            <Turn now={explanation} before={inspect.before.value} />
          )}
          <Reasons desk={desk} explanation={explanation} />
          <Lately desk={desk} explanation={explanation} />
        </>
      )}
      <List title="Traits">
        {Object.entries({
          Faction: entity.faction,
          Tags: entity.tags.join(", "),
          Look: entity.look,
        })
          .filter(([, text]) => text !== "")
          .map(([name, text]) => (
            <Row name={name}>{text}</Row>
          ))}
      </List>
    </>
  );
}
