import type { JSX } from "preact";

import type { Desk } from "../desk.js";
import { sceneOf } from "../draw/scene.js";
import { attempt } from "../notices.js";
import type { History } from "../world/history.js";
import { IconButton } from "./controls.js";
import { LevelPicker } from "./LevelPicker.js";
import { MapView } from "./MapView.js";

function Undoing({ history }: { history: History }): JSX.Element | null {
  const [done, undone] = [history.done.value.at(-1), history.undone.value.at(-1)];
  if (!done && !undone) return null;
  return (
    <div class="undoing">
      <IconButton
        icon="undo"
        label={done ? `Undo ${done.name}` : "Undo"}
        shortcut="Ctrl+Z"
        disabled={!done}
        onClick={() => attempt(history.undo())}
      />
      <IconButton
        icon="redo"
        label={undone ? `Redo ${undone.name}` : "Redo"}
        shortcut="Ctrl+Shift+Z"
        disabled={!undone}
        onClick={() => attempt(history.redo())}
      />
    </div>
  );
}

/** The world's map, with the choice of its level and the buttons that undo changes to it. */
export function Stage({ desk }: { desk: Desk }): JSX.Element {
  return (
    <MapView surface={desk} sceneOf={sceneOf} label="Map" kind={desk.toolName.value}>
      <LevelPicker desk={desk} />
      <Undoing history={desk.history} />
    </MapView>
  );
}
