import type { JSX } from "preact";

import { attempt } from "../notices.js";
import { Section } from "../ui/controls.js";
import { Icon } from "../ui/Icon.js";
import { downloadLevel, downloadMap, downloadWorld } from "../world/downloads.js";
import type { Session } from "../world/session.js";

export function Downloads({ session }: { session: Session }): JSX.Element {
  const hasLevels = !!session.world.value?.levels.length;
  return (
    <Section title="Download">
      <div class="buttons">
        <button
          title={`Its terrain, edges, links and places, as a Tiled ${hasLevels ? "world in a ZIP archive" : "file"}`}
          onClick={() => attempt(downloadMap(session))}
        >
          <Icon name="download" /> The map
        </button>
        {hasLevels && (
          <button
            title="The level on show, as a Tiled file, without its links to other levels"
            onClick={() => attempt(downloadLevel(session))}
          >
            <Icon name="download" /> This level
          </button>
        )}
        {session.canEdit.value && (
          <button
            title="With its brains and entities. Drop the file on the viewer to open it"
            onClick={() => attempt(downloadWorld(session))}
          >
            <Icon name="download" /> The world
          </button>
        )}
      </div>
    </Section>
  );
}
