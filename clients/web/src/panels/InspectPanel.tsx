import { EntityKind } from "@prowl/client/v1";
import type { Explanation, Explanation_Condition, Value } from "@prowl/client/v1";
import type { ComponentChildren, JSX } from "preact";

import type { Desk } from "../desk.js";
import { nameOf } from "../map/point.js";
import { attempt } from "../notices.js";
import { Action, count, counted, IconButton, rounded, Row, Section } from "../ui/controls.js";
import { Overview } from "./Overview.js";

const MOST_CANDIDATES = 5;
const MOST_CHANGES = 6;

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

function Condition({ text, holds, terms }: Explanation_Condition): JSX.Element {
  const values = terms
    .filter(({ name }) => name !== text)
    .map(({ name, value }) => `${name} is ${textOf(value)}`);
  return (
    <div class={`condition ${holds ? "holds" : "fails"}`}>
      <i role="img" aria-label={String(holds)} />
      <code>{text}</code>
      {values.length > 0 && <small>{values.join(", ")}</small>}
    </div>
  );
}

function Reasons({ explanation }: { explanation: Explanation }): JSX.Element {
  const { notes, conditions, scores, plans, variables, candidates, changes, path, sight } =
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
      <List title="Possible targets">
        {candidates.slice(0, MOST_CANDIDATES).map(({ id, distance, verdict }) => (
          <Row
            name={
              <>
                {String(id)} <small>{counted(distance, "step")}</small>
              </>
            }
          >
            {verdict}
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
      <List title="Lately">
        {changes
          .slice(-MOST_CHANGES)
          .reverse()
          .map(({ tick, decision }) => (
            <Row name={<Action name={decision?.action ?? ""} />}>tick {count(tick)}</Row>
          ))}
      </List>
    </>
  );
}

export function InspectPanel({ desk }: { desk: Desk }): JSX.Element {
  const { inspect } = desk.tools;
  desk.session.glance();
  const explanation = inspect.explanation.value;
  // The explanation is a moment older than the replica, but agrees with the rest of the panel.
  const entity = explanation?.entity
    ? { ...explanation.entity, ...explanation.entity.decision }
    : inspect.entity;
  if (!entity) return <Overview desk={desk} />;
  return (
    <>
      <header class="subject">
        <h2>
          {entity.kind === EntityKind.PLAYER ? "Player" : entity.brain}{" "}
          <small>{String(entity.id)}</small>
        </h2>
        {desk.session.canEdit.value && (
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
        <Row name={<Action name={entity.action ?? ""} />}>
          at {entity.cell && nameOf(entity.cell)}
        </Row>
        <p class="quiet">{entity.reason}</p>
      </div>
      {explanation && <Reasons explanation={explanation} />}
    </>
  );
}
