import type { JSX } from "preact";

import type { Desk } from "../desk.js";
import { IconButton } from "./controls.js";

/** Chooses the level on show, in a world that has several. */
export function LevelPicker({ desk }: { desk: Desk }): JSX.Element | null {
  const { session } = desk;
  const board = desk.board.value;
  if (!board || board.grid.levels.length < 2) return null;
  const { z, levels } = board.grid;
  return (
    <div class="levels">
      <select
        aria-label="Level"
        title="Level"
        value={z}
        onChange={({ currentTarget }) => {
          session.showLevel(currentTarget.selectedIndex);
          currentTarget.blur();
        }}
      >
        {levels.map(({ name }, index) => (
          <option value={index}>
            {index}: {name}
          </option>
        ))}
      </select>
      <IconButton
        icon="up"
        label="Previous level"
        shortcut="Page Up"
        disabled={z === 0}
        onClick={() => session.showLevel(z - 1)}
      />
      <IconButton
        icon="down"
        label="Next level"
        shortcut="Page Down"
        disabled={z === levels.length - 1}
        onClick={() => session.showLevel(z + 1)}
      />
    </div>
  );
}
