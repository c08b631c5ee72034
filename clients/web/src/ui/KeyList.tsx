import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { IconButton, Row, Section } from "./controls.js";

const GROUPS: Record<string, [string, string][]> = {
  Tools: [
    ["Inspect, play, paint, spawn, path", "1 2 3 4 5"],
    ["Move the cursor", "← ↑ ↓ →"],
    ["Use the tool there", "Enter"],
    ["Let go, or start anew", "Esc"],
    ["Undo a stroke", "Ctrl Z"],
  ],
  Time: [
    ["Pause or resume", "Space"],
    ["Run one tick", "."],
    ["Slower, faster", "[ ]"],
  ],
  NPCs: [
    ["Next, previous", "N P"],
    ["Show or hide its brain", "B"],
    ["Reload the brain", "Ctrl Enter"],
    ["Remove it", "Delete"],
  ],
  "Camera and player": [
    ["Steer, or with no player pan", "W A S D"],
    ["Take a link", "E"],
    ["Pan", "Shift Arrows"],
    ["Zoom", "+ -"],
    ["Show the whole map", "F"],
  ],
};

export function KeyList({ onClose }: { onClose: () => void }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-label="Keys" onClose={onClose}>
      <header class="subject">
        <h2>Keys</h2>
        <IconButton icon="close" label="Close" shortcut="Esc" onClick={onClose} />
      </header>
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
    </dialog>
  );
}
