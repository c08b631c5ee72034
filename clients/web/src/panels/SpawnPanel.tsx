import type { JSX } from "preact";

import type { Desk } from "../desk.js";
import type { ObjectPlacer } from "../tools/objects.js";
import { SPAWN_KINDS } from "../tools/spawner.js";
import type { Spawner } from "../tools/spawner.js";
import { Choice, Section } from "../ui/controls.js";
import { SpawnerRows } from "./SpawnerRows.js";

function Brains({ spawner }: { spawner: Spawner }): JSX.Element {
  const brains = (title: string, names: string[]): JSX.Element | false =>
    names.length > 0 && (
      <Section title={title}>
        <div class="chips">
          {names.map((name) => (
            <button
              key={name}
              aria-pressed={name === spawner.brain}
              onClick={() => (spawner.brain = name)}
            >
              {name}
            </button>
          ))}
        </div>
      </Section>
    );
  return (
    <>
      {brains("Brains of this world", spawner.loaded)}
      {brains("Shipped brains", spawner.spare)}
    </>
  );
}

function Npcs({ spawner }: { spawner: Spawner }): JSX.Element {
  return (
    <>
      <p class="hint">
        Click the map to spawn NPCs there. Drop a YAML file on it to load a brain of your own.
      </p>
      <Choice title="How many" options={[1, 10, 100, 1000, 10_000]} chosen={spawner.count} />
      <Brains spawner={spawner} />
    </>
  );
}

function Objects({ placer: { tags, slots, isSolid } }: { placer: ObjectPlacer }): JSX.Element {
  return (
    <>
      <p class="hint">
        An object is a thing that NPCs can pick and claim, such as a tree or a bed. Click a cell to
        put one there, or to take away the one that it has.
      </p>
      <Section title="Tags">
        <input
          type="text"
          class="search"
          aria-label="Tags"
          autocomplete="off"
          value={tags.value}
          onInput={({ currentTarget }) => (tags.value = currentTarget.value)}
        />
      </Section>
      <Choice title="NPCs that can claim it" options={[1, 2, 4, 8]} chosen={slots} />
      <label class="tick">
        <input
          type="checkbox"
          checked={isSolid.value}
          onChange={() => (isSolid.value = !isSolid.value)}
        />
        Solid, so that NPCs go round it
      </label>
    </>
  );
}

function Spawners({ desk }: { desk: Desk }): JSX.Element {
  const { marker } = desk.tools.spawn;
  return (
    <>
      <p class="hint">
        A spawner keeps some NPCs alive in an area.{" "}
        {marker.corner ? "Now click the opposite corner." : "Click two corners to make one."}
      </p>
      <SpawnerRows desk={desk} />
      <Choice title="How many" options={[1, 3, 5, 10, 30, 100]} chosen={marker.count} />
      <Choice
        title="Seconds until one is back"
        options={[0, 1, 5, 30, 60]}
        chosen={marker.respawnSeconds}
      />
      <Brains spawner={desk.tools.spawn} />
    </>
  );
}

export function SpawnPanel({ desk }: { desk: Desk }): JSX.Element {
  const spawner = desk.tools.spawn;
  const kind = spawner.kind.value;
  return (
    <>
      <Choice title="What" options={SPAWN_KINDS} chosen={spawner.kind} />
      {kind === "NPCs" && <Npcs spawner={spawner} />}
      {kind === "Objects" && <Objects placer={spawner.placer} />}
      {kind === "Spawners" && <Spawners desk={desk} />}
    </>
  );
}
