import type { JSX } from "preact";

import type { Desk } from "../desk.js";
import { attempt } from "../notices.js";
import { count, counted, IconButton, Row, Section } from "../ui/controls.js";
import type { Listed } from "../world/spawners.js";

const MOST_LISTED = 30;

function SpawnerRow({ desk, listed }: { desk: Desk; listed: Listed }): JSX.Element {
  const { session, tools } = desk;
  const { spawner, area, alive, overdue, problem } = listed;
  const { brain = "", tags = [] } = spawner.spawn ?? {};
  const [first] = area;
  return (
    <>
      <div class="removable">
        <button class="item" onClick={() => first && session.showCell(first)}>
          <Row name={spawner.name}>
            {count(alive)} of {count(spawner.count ?? 1)} × {brain || (tags[0] ?? "object")}
          </Row>
        </button>
        {session.canEdit.value && (
          <IconButton
            icon="bin"
            label={`Remove ${spawner.name}`}
            onClick={() => attempt(tools.spawn.marker.remove(listed))}
          />
        )}
      </div>
      {overdue > 0 && (
        <p class="note">
          {counted(overdue, "NPC")} cannot be spawned: {problem}
        </p>
      )}
    </>
  );
}

/** Of many, those that are held up are listed, and then those of the level on show. */
export function SpawnerRows({ desk }: { desk: Desk }): JSX.Element {
  const { spawners, level } = desk.session;
  const all = spawners.all.value;
  const rankOf = ({ overdue, area }: Listed): number =>
    overdue > 0 ? 0 : area[0]?.z === level.value ? 1 : 2;
  const ranked = all.length > MOST_LISTED ? [...all].sort((a, b) => rankOf(a) - rankOf(b)) : all;
  return (
    <Section title="Spawners">
      {ranked.slice(0, MOST_LISTED).map((listed) => (
        <SpawnerRow key={listed.spawner.name} desk={desk} listed={listed} />
      ))}
      {all.length > MOST_LISTED && <p class="quiet">and {count(all.length - MOST_LISTED)} more</p>}
      {all.length === 0 && <p class="quiet">This world has none.</p>}
    </Section>
  );
}
