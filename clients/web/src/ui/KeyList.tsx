import type { JSX } from "preact";

import { Row, Section } from "./controls.js";
import { Dialog } from "./Dialog.js";

const GROUPS: Record<string, [string, string][]> = {
  Tools: [
    ["Take a tool", "1 2 3 4 5 6 7"],
    ["Move the cursor", "← ↑ ↓ →"],
    ["Use the tool there", "Enter"],
    ["Let go, or start anew", "Esc"],
    ["Undo", "Ctrl Z"],
    ["Redo", "Ctrl Shift Z"],
  ],
  Time: [
    ["Pause or resume", "Space"],
    ["Run one tick", "."],
    ["Slower, faster", "[ ]"],
    ["A tick back, or on", ", ."],
    ["The NPC's previous or next moment", "< >"],
    ["Play the past", "R"],
    ["Return to the present", "End"],
  ],
  NPCs: [
    ["Next, previous", "N P"],
    ["Show or hide its brain", "B"],
    ["Remove it", "Delete"],
  ],
  "A brain's text": [
    ["Reload the brain", "Ctrl Enter"],
    ["Suggest what can go here", "Ctrl Space"],
    ["Indent", "Tab"],
    ["Find", "Ctrl F"],
    ["Leave the text", "Esc"],
  ],
  "Camera and player": [
    ["Steer, or with no player pan", "W A S D"],
    ["Take a link", "E"],
    ["Pan", "Shift Arrows"],
    ["Zoom", "+ -"],
    ["Show the whole map", "F"],
    ["Previous, next level", "PgUp PgDn"],
  ],
};

export function KeyList({ onClose }: { onClose: () => void }): JSX.Element {
  return (
    <Dialog title="Keys" kind="keys" onClose={onClose}>
      <div class="groups">
        {Object.entries(GROUPS).map(([title, rows]) => (
          <Section title={title}>
            {rows.map(([name, keys]) => (
              <Row name={name}>
                {keys.split(" ").map((key) => (
                  <kbd>{key}</kbd>
                ))}
              </Row>
            ))}
          </Section>
        ))}
      </div>
    </Dialog>
  );
}
