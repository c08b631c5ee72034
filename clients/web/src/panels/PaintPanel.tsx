import type { Terrain } from "@prowl/client/v1";
import type { JSX } from "preact";

import type { Desk } from "../desk.js";
import { css, terrainColor } from "../draw/colors.js";
import { attempt } from "../notices.js";
import type { Brush } from "../tools/brush.js";
import { Choice, Section } from "../ui/controls.js";

function effectOf({ cost = 1, blocksMovement, blocksSight }: Terrain): string {
  if (blocksMovement) return blocksSight ? "stops feet and sight" : "stops feet";
  return `cost ${cost}${blocksSight ? ", stops sight" : ""}`;
}

function NewTerrain({ brush }: { brush: Brush }): JSX.Element {
  const add = (form: HTMLFormElement): void => {
    const fields = new FormData(form);
    attempt(
      brush.addTerrain({
        name: fields.get("name") as string,
        cost: Number(fields.get("cost")),
        blocksMovement: fields.has("feet"),
        blocksSight: fields.has("sight"),
      }),
    );
  };
  return (
    <details>
      <summary>New terrain</summary>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          add(event.currentTarget);
        }}
      >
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
        <button>Add</button>
      </form>
    </details>
  );
}

export function PaintPanel({ desk }: { desk: Desk }): JSX.Element {
  const brush = desk.tools.paint;
  return (
    <>
      <p class="hint">
        Drag on the map to paint, and with the right button to pan. NPCs adapt in the next tick.
      </p>
      <Choice title="Brush" options={[1, 3, 5, 9, 25]} chosen={brush.size} />
      <button disabled={brush.undos.value.length === 0} title="Ctrl+Z" onClick={() => brush.undo()}>
        Undo the last stroke
      </button>
      <Section title="Terrain">
        {desk.session.board.value?.grid.terrains.map((terrain) => (
          <button
            class="item swatch"
            style={{ "--color": css(terrainColor(terrain)) }}
            aria-pressed={terrain.name === brush.terrain.value}
            onClick={() => (brush.terrain.value = terrain.name)}
          >
            <span>{terrain.name}</span> <small>{effectOf(terrain)}</small>
          </button>
        ))}
      </Section>
      <NewTerrain brush={brush} />
    </>
  );
}
