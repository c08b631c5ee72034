import type { JSX } from "preact";

import { TOOL_NAMES } from "../desk.js";
import type { Desk, ToolName } from "../desk.js";
import { InspectPanel } from "../panels/InspectPanel.js";
import { LinkPanel } from "../panels/LinkPanel.js";
import { OrderPanel } from "../panels/OrderPanel.js";
import { PaintPanel } from "../panels/PaintPanel.js";
import { PathPanel } from "../panels/PathPanel.js";
import { PlayPanel } from "../panels/PlayPanel.js";
import { SpawnPanel } from "../panels/SpawnPanel.js";
import { Icon } from "./Icon.js";

const PANELS: Record<ToolName, { title: string; Panel: (props: { desk: Desk }) => JSX.Element }> = {
  inspect: { title: "Inspect", Panel: InspectPanel },
  play: { title: "Play", Panel: PlayPanel },
  paint: { title: "Paint", Panel: PaintPanel },
  spawn: { title: "Spawn", Panel: SpawnPanel },
  path: { title: "Path", Panel: PathPanel },
  link: { title: "Link", Panel: LinkPanel },
  order: { title: "Order", Panel: OrderPanel },
};

export function Sidebar({ desk }: { desk: Desk }): JSX.Element {
  const { title, Panel } = PANELS[desk.toolName.value];
  return (
    <aside class="sidebar">
      <nav aria-label="Tools">
        {TOOL_NAMES.map((name, index) => (
          <button
            aria-pressed={name === desk.toolName.value}
            disabled={!desk.allows(name)}
            title={
              desk.allows(name)
                ? `${PANELS[name].title} (${index + 1})`
                : "Your key does not allow this"
            }
            onClick={() => desk.take(name)}
          >
            <Icon name={name} />
            {PANELS[name].title}
          </button>
        ))}
      </nav>
      <div class="panel" role="region" aria-label={`${title} panel`}>
        {desk.session.glances.value > 0 && <Panel desk={desk} />}
      </div>
    </aside>
  );
}
