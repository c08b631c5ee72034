import type { Entity } from "@prowl/client";
import { DiagonalRule, EntityKind, Stagger, Topology } from "@prowl/client/v1";
import type { World } from "@prowl/client/v1";
import type { JSX } from "preact";

import { draftedBrains } from "../brain/draft.js";
import type { Desk } from "../desk.js";
import { actionColor, factionColor } from "../draw/colors.js";
import { Action, count, counted, NpcRow, Row, Section } from "../ui/controls.js";
import { isCrowded } from "../world/crowd.js";
import { Downloads } from "./Downloads.js";
import { SpawnerRows } from "./SpawnerRows.js";

const MOST_ACTIONS = 16;
const MOST_LISTED = 12;

const wordsOf = (constant: string): string => constant.toLowerCase().replaceAll("_", " ");

function tallyOf(words: string[]): [string, number][] {
  const tally = new Map<string, number>();
  for (const word of words) tally.set(word, (tally.get(word) ?? 0) + 1);
  return [...tally].sort(([a], [b]) => a.localeCompare(b));
}

export function shapeOf({ bounds, geometry, continuous, levelCount }: World): string {
  if (!bounds || !geometry) return "damaged";
  const shape = wordsOf(Topology[geometry.topology]);
  const size = `${bounds.width} × ${bounds.height} ${shape}`;
  return `${levelCount > 1 ? counted(levelCount, `${shape} level`) : size}${continuous ? ", continuous" : ""}`;
}

function MapFacts({ world }: { world: World }): JSX.Element {
  const {
    topology,
    stagger = Stagger.UNSPECIFIED,
    diagonal = DiagonalRule.STRICT,
  } = world.geometry ?? {};
  const isShifted = topology === Topology.HEX || topology === Topology.STAGGERED;
  return (
    <Section title="World">
      <Row name="Map">{shapeOf(world)}</Row>
      {isShifted && <Row name="Shifted">{wordsOf(Stagger[stagger])}</Row>}
      {topology !== Topology.HEX && <Row name="Diagonals">{wordsOf(DiagonalRule[diagonal])}</Row>}
      <Row name="Regions">{count(world.regions)}</Row>
      <Row name="Tick rate">{world.tickRate} a second</Row>
    </Section>
  );
}

/** Those with changes are listed even if the world no longer has them. */
function Brains({ desk, world }: { desk: Desk; world: World }): JSX.Element | null {
  const drafted = desk.session.canEdit.value ? draftedBrains(world.id) : [];
  const names = [...new Set([...drafted.sort(), ...world.brains])];
  if (names.length === 0) return null;
  return (
    <Section title="Brains">
      <div class="chips">
        {names.map((name) => (
          <button
            key={name}
            aria-pressed={name === desk.shownBrain}
            onClick={() => desk.openBrain(name)}
          >
            {name} {drafted.includes(name) && <small>changed</small>}
          </button>
        ))}
      </div>
    </Section>
  );
}

/** The key to the rings on the map. */
function Factions({ npcs }: { npcs: Entity[] }): JSX.Element | null {
  const factions = tallyOf(npcs.map(({ faction }) => faction));
  if (factions.length < 2) return null;
  return (
    <Section title="Factions">
      {factions.slice(0, MOST_LISTED).map(([faction, number]) => (
        <Row
          name={
            <span class="action faction" style={{ "--color": factionColor(faction) }}>
              {faction}
            </span>
          }
        >
          {count(number)}
        </Row>
      ))}
    </Section>
  );
}

/** What the whole world is doing, which is also the key to the map's colours. */
export function Overview({ desk }: { desk: Desk }): JSX.Element {
  const { world } = desk.session.glance();
  const { replica } = desk.timeline;
  const npcs = [...replica.entities.values()].filter(({ kind }) => kind === EntityKind.NPC);
  const actions = tallyOf(npcs.map(({ action }) => action));

  return (
    <>
      <p class="hint">
        {npcs.length > 0 ? (
          <>
            Click an NPC, or press <kbd>N</kbd>, to see its path, its sight and its brain.
          </>
        ) : (
          <>
            No NPCs {replica.area ? "are in sight" : "live here yet"}.{" "}
            {desk.allows("spawn") && (
              <>
                Press <kbd>4</kbd> to spawn some.
              </>
            )}
          </>
        )}
      </p>
      {world && isCrowded(world) && (
        <p class="note">Only the NPCs where you look are followed. The map is dimmed elsewhere.</p>
      )}
      {npcs.length > MOST_LISTED && (
        <Section
          title={replica.area ? `Doing now, of the ${count(npcs.length)} followed` : "Doing now"}
        >
          <div class="shares" aria-hidden>
            {actions.map(([action, number]) => (
              <i style={{ flexGrow: number, background: actionColor(action) }} />
            ))}
          </div>
          {actions.slice(0, MOST_ACTIONS).map(([action, number]) => (
            <Row name={<Action name={action} />}>{count(number)}</Row>
          ))}
        </Section>
      )}
      {npcs.length > 0 && npcs.length <= MOST_LISTED && (
        <Section title="Doing now">
          {npcs.map((npc) => (
            <button key={npc.id} class="item" onClick={() => desk.tools.inspect.goTo(npc)}>
              <NpcRow npc={npc} />
            </button>
          ))}
        </Section>
      )}
      <Factions npcs={npcs} />
      {world && desk.session.role.value?.name !== "player" && <Brains desk={desk} world={world} />}
      {world && <MapFacts world={world} />}
      <Downloads session={desk.session} />
      {desk.session.spawners.all.value.length > 0 && <SpawnerRows desk={desk} />}
    </>
  );
}
