import type { JSX } from "preact";

import type { Desk } from "../desk.js";
import { Choice, Section } from "../ui/controls.js";

export function SpawnPanel({ desk }: { desk: Desk }): JSX.Element {
  const spawner = desk.tools.spawn;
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
      <p class="hint">
        Click the map to spawn NPCs there. Drop a YAML file on it to load a brain of your own.
      </p>
      <Choice title="How many" options={[1, 10, 100, 1000, 10_000]} chosen={spawner.count} />
      {brains("Brains of this world", spawner.loaded)}
      {brains("Shipped brains", spawner.spare)}
    </>
  );
}
