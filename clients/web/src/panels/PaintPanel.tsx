import type { JSX } from "preact";

import type { Desk } from "../desk.js";
import { css, terrainColors } from "../draw/colors.js";
import { attempt } from "../notices.js";
import { effectOf } from "../tools/brush.js";
import type { Brush } from "../tools/brush.js";
import { Choice, Form, Section } from "../ui/controls.js";
import { Downloads } from "./Downloads.js";

function NewTerrain({ brush }: { brush: Brush }): JSX.Element {
  const add = (fields: FormData): void => {
    attempt(
      brush.addTerrain({
        name: (fields.get("name") as string).trim(),
        cost: Number(fields.get("cost")),
        blocksMovement: fields.has("feet"),
        blocksSight: fields.has("sight"),
      }),
    );
  };
  return (
    <details>
      <summary>New terrain</summary>
      <Form onSubmit={add}>
        <label>
          Name <input type="text" name="name" required autocomplete="off" />
        </label>
        <label>
          Cost{" "}
          <input
            type="number"
            name="cost"
            defaultValue="1"
            min={0.01}
            max={255}
            step="any"
            required
          />
        </label>
        <label>
          <input type="checkbox" name="feet" /> Stops feet
        </label>
        <label>
          <input type="checkbox" name="sight" /> Stops sight
        </label>
        <button class="wide">Add</button>
      </Form>
    </details>
  );
}

export function PaintPanel({ desk }: { desk: Desk }): JSX.Element {
  const brush = desk.tools.paint;
  const board = desk.session.board.value;
  return (
    <>
      <p class="hint">
        Drag on the map to paint, and with the right button to pan. NPCs adapt in the next tick.
      </p>
      <Choice title="Brush" options={[1, 3, 5, 9, 25]} chosen={brush.size} />
      <Section title="Terrain">
        {board &&
          [...terrainColors(board)].map(([terrain, color]) => (
            <button
              class="item swatch"
              style={{ "--color": css(color) }}
              aria-pressed={terrain.name === brush.terrain.value}
              onClick={() => (brush.terrain.value = terrain.name)}
            >
              <span>{terrain.name}</span> <small>{effectOf(terrain)}</small>
            </button>
          ))}
      </Section>
      <NewTerrain brush={brush} />
      <Downloads session={desk.session} />
    </>
  );
}
