import { Clock, EntityKind } from "@prowl/client/v1";
import type { ComponentChildren, JSX } from "preact";

import type { Desk } from "../desk.js";
import { SPEEDS } from "../keys.js";
import { attempt } from "../notices.js";
import { keepKey, key } from "../world/access.js";
import type { Session } from "../world/session.js";
import { count, IconButton } from "./controls.js";

const SPARK = { width: 80, height: 20 };

export function Bar({ children }: { children?: ComponentChildren }): JSX.Element {
  return (
    <header class="bar">
      <a class="brand" href="#" title="All worlds">
        Prowl
      </a>
      {children}
      {key.value && (
        <button class="plain sign-out" onClick={() => keepKey(undefined)}>
          Sign out
        </button>
      )}
    </header>
  );
}

export function Transport({ desk }: { desk: Desk }): JSX.Element | null {
  const { session } = desk;
  const world = session.world.value;
  if (!world) return null;
  const isStepped = world.clock === Clock.STEPPED;
  const running = isStepped ? "Stepped" : world.paused ? "Paused" : "Live";
  const state = session.failure.value ? "Reconnecting" : running;
  const speeds = [...new Set([...SPEEDS, world.timeScale])].sort((a, b) => a - b);
  const canEdit = session.canEdit.value;
  return (
    <div class="transport">
      {canEdit && !isStepped && (
        <IconButton
          icon={world.paused ? "run" : "pause"}
          label={world.paused ? "Resume" : "Pause"}
          shortcut="Space"
          onClick={() => desk.togglePaused()}
        />
      )}
      {canEdit && (
        <IconButton icon="forward" label="Step" shortcut="." onClick={() => desk.step()} />
      )}
      {canEdit && !isStepped && (
        <select
          aria-label="Speed"
          title="Speed ([ and ])"
          value={world.timeScale}
          onChange={({ currentTarget }) => {
            attempt(session.update({ timeScale: Number(currentTarget.value) }));
            currentTarget.blur();
          }}
        >
          {speeds.map((speed) => (
            <option value={speed}>{speed}×</option>
          ))}
        </select>
      )}
      <output class={`state ${state}`} aria-label="State">
        {state}
      </output>
      {!canEdit && (
        <span class="tag">{session.role.value?.name === "player" ? "Player" : "Read-only"}</span>
      )}
    </div>
  );
}

function Figure({
  name,
  title,
  children,
}: {
  name: string;
  title?: string;
  children: string;
}): JSX.Element {
  return (
    <div class="figure" title={title}>
      <output aria-label={name} aria-live="off">
        {children}
      </output>
      <span>{name}</span>
    </div>
  );
}

function TickTime({ times, periodMs }: { times: number[]; periodMs: number }): JSX.Element {
  const sorted = [...times].sort((a, b) => a - b);
  const median = sorted[sorted.length >> 1] ?? 0;
  const longest = sorted.at(-1) ?? 0;
  const top = Math.max(longest, median * 3) || 1;
  const points = times.map((time, index) => `${index},${(1 - time / top) * SPARK.height}`);
  const title = `The median of the last ${times.length} ticks. The longest took ${longest.toFixed(2)} ms, of the ${periodMs.toFixed(0)} ms that a tick has.`;
  return (
    <>
      <svg class={`spark ${longest > periodMs ? "late" : ""}`} {...SPARK} aria-hidden>
        <polyline points={points.join(" ")} />
      </svg>
      <Figure name="Tick time" title={title}>{`${median.toFixed(median < 10 ? 2 : 1)} ms`}</Figure>
    </>
  );
}

export function Figures({ session }: { session: Session }): JSX.Element | null {
  const world = session.world.value;
  if (!world || session.glances.value === 0) return null;
  const { replica, tickTimes } = session;
  // A player's token is told no totals, so it counts those that it sees.
  const isCounted = !replica.area || session.role.value?.name === "player";
  const all = [...replica.entities.values()];
  const countOf = (kind: EntityKind): number => all.filter((each) => each.kind === kind).length;
  const objects = isCounted ? countOf(EntityKind.OBJECT) : world.objects;
  return (
    <div class="figures">
      <Figure name="NPCs">{count(isCounted ? countOf(EntityKind.NPC) : world.npcs)}</Figure>
      <Figure name="Players">
        {count(isCounted ? countOf(EntityKind.PLAYER) : world.players)}
      </Figure>
      {objects > 0 && <Figure name="Objects">{count(objects)}</Figure>}
      <Figure name="Tick">{count(replica.tick)}</Figure>
      {world.lateTicks > 0 && <Figure name="Late">{count(world.lateTicks)}</Figure>}
      {tickTimes.length > 0 && (
        <TickTime times={tickTimes} periodMs={1000 / world.tickRate / world.timeScale} />
      )}
    </div>
  );
}
