import type { JSX } from "preact";

import { attempt } from "../notices.js";
import { Section } from "../ui/controls.js";
import { Icon } from "../ui/Icon.js";
import { downloadMap, downloadWorld } from "../world/downloads.js";
import type { Session } from "../world/session.js";

export function Downloads({ session }: { session: Session }): JSX.Element {
  return (
    <Section title="Download">
      <div class="buttons">
        <button
          title="Its terrain, edges and links, as a Tiled file"
          onClick={() => attempt(downloadMap(session))}
        >
          <Icon name="download" /> The map
        </button>
        {session.canEdit.value && (
          <button
            title="With its places, brains and entities. Drop the file on the viewer to open it"
            onClick={() => attempt(downloadWorld(session))}
          >
            <Icon name="download" /> The world
          </button>
        )}
      </div>
    </Section>
  );
}
