import type { JSX } from "preact";

import type { Desk } from "../desk.js";
import { nameOf } from "../map/point.js";
import { attempt } from "../notices.js";
import { Action, Choice, count, NpcRow, Row, Section } from "../ui/controls.js";

const MOST_HUNTERS = 8;

export function PlayPanel({ desk }: { desk: Desk }): JSX.Element {
  const { session } = desk;
  const { play } = desk.tools;
  session.glance();
  const { entity, hunters, link } = play;
  const canEdit = session.canEdit.value;
  if (!entity) {
    return (
      <p class="hint">
        {canEdit ? "Click the map to drop in." : "Your player is not in this world yet."}
      </p>
    );
  }
  return (
    <>
      <p class="hint">
        Steer with <kbd>W</kbd>
        <kbd>A</kbd>
        <kbd>S</kbd>
        <kbd>D</kbd> or the arrows.
        {canEdit && " Click the map to jump there."}
      </p>
      {!session.isTicking && (
        <p class="note">The world stands still, so a move waits for the next tick.</p>
      )}
      {link && (
        <p class="note">
          Press <kbd>E</kbd> to take {link.name}.
        </p>
      )}
      <Section title="You">
        <Row name="Cell">
          <output aria-label="Your cell" aria-live="off">
            {nameOf(entity.cell)}
          </output>
        </Row>
        <Row name="Entity">{String(entity.id)}</Row>
      </Section>
      <Choice title="Cells a second" options={[3, 6, 10, 20]} chosen={play.speed} />
      <Section title="After you">
        {hunters.slice(0, MOST_HUNTERS).map((npc) => (
          <NpcRow npc={npc} />
        ))}
        {hunters.length > MOST_HUNTERS && (
          <p class="quiet">and {count(hunters.length - MOST_HUNTERS)} more</p>
        )}
        {hunters.length === 0 && <p class="quiet">Nobody has noticed you.</p>}
      </Section>
      {play.suffered.value.size > 0 && (
        <Section title="Aimed at you">
          {[...play.suffered.value].map(([act, times]) => (
            <Row name={<Action name={act} />}>× {count(times)}</Row>
          ))}
        </Section>
      )}
      {canEdit && <button onClick={() => attempt(play.leave())}>Leave the world</button>}
    </>
  );
}
