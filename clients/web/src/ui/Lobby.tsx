import { ConnectError } from "@prowl/client";
import type { Client } from "@prowl/client";
import { Clock, Stagger, Topology } from "@prowl/client/v1";
import type { World } from "@prowl/client/v1";
import { useSignal } from "@preact/signals";
import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";

import { linkTo } from "../address.js";
import { attempt, dismissOutages } from "../notices.js";
import { shapeOf } from "../panels/Overview.js";
import { key, playerOf } from "../world/access.js";
import { createWorld, planOfFiles } from "../world/creation.js";
import type { Shape } from "../world/creation.js";
import { PATIENCE, watched } from "../world/outage.js";
import { repeat } from "../world/repeat.js";
import { planOfSample, SAMPLES } from "../world/samples.js";
import type { WorldPlan } from "../world/samples.js";
import { Bar } from "./Bar.js";
import { counted, IconButton, Section } from "./controls.js";
import { DropZone } from "./DropZone.js";
import { Icon } from "./Icon.js";
import { Failure } from "./states.js";

const POLL_MS = 1500;

const STAGGERS = new Map([
  ["odd rows", Stagger.ODD_ROWS],
  ["even rows", Stagger.EVEN_ROWS],
  ["odd columns", Stagger.ODD_COLUMNS],
  ["even columns", Stagger.EVEN_COLUMNS],
]);
const shifted = (name: string, topology: Topology): [string, Shape][] =>
  [...STAGGERS].map(([lines, stagger]) => [`${name}, ${lines}`, { topology, stagger }]);
const SHAPES = new Map<string, Shape>([
  ["As the file says, or square", {}],
  ["Isometric", { topology: Topology.ISOMETRIC }],
  ...shifted("Staggered", Topology.STAGGERED),
  ...shifted("Hexagons", Topology.HEX),
]);

function Cells({ topology = Topology.SQUARE }: Shape): JSX.Element {
  return (
    <Icon
      name={topology === Topology.SQUARE ? "square" : topology === Topology.HEX ? "hex" : "diamond"}
    />
  );
}

async function listWorlds(client: Client): Promise<World[]> {
  const worlds = [];
  let pageToken = "";
  do {
    const page = await client.worlds.listWorlds({ pageToken }, PATIENCE);
    worlds.push(...page.worlds);
    pageToken = page.nextPageToken;
  } while (pageToken);
  return worlds;
}

function WorldRow({
  world,
  onDelete,
}: {
  world: World;
  onDelete: (() => void) | undefined;
}): JSX.Element {
  const state = world.clock === Clock.STEPPED ? "Stepped" : world.paused ? "Paused" : "Live";
  return (
    <li>
      <a href={linkTo(world.id)}>
        <Cells topology={world.geometry?.topology} />
        <b>{world.id}</b>
        <span class="quiet">
          {shapeOf(world)}
          {onDelete && ` · ${counted(world.npcs, "NPC")}`}
        </span>
        <span class={`state ${state}`}>{state}</span>
      </a>
      {onDelete && <IconButton icon="bin" label={`Delete ${world.id}`} onClick={onDelete} />}
    </li>
  );
}

function OwnMap({
  shape,
  onFiles,
}: {
  shape: Signal<string>;
  onFiles: (files: File[]) => void;
}): JSX.Element {
  return (
    <div class="own-map">
      <Icon name="upload" />
      <p>
        <b>Drop a map file anywhere</b>
        <span class="quiet">Tiled, with its tilesets; PNG, CSV, Moving AI or text</span>
      </p>
      <select
        aria-label="Shape of the cells"
        onChange={({ currentTarget }) => (shape.value = currentTarget.value)}
      >
        {[...SHAPES.keys()].map((name) => (
          <option>{name}</option>
        ))}
      </select>
      <label class="button">
        Choose files
        <input
          type="file"
          multiple
          onChange={({ currentTarget }) => {
            onFiles([...(currentTarget.files ?? [])]);
            currentTarget.value = "";
          }}
        />
      </label>
    </div>
  );
}

function Worlds({ client, worlds }: { client: Client; worlds: World[] }): JSX.Element {
  const shape = useSignal("");
  const isBusy = useSignal(false);
  const isPlayer = playerOf(key.value) !== undefined;
  const start = (plan: WorldPlan | Promise<WorldPlan>): void => {
    isBusy.value = true;
    const made = async (): Promise<string> =>
      (location.hash = linkTo(await createWorld(client, await plan)));
    attempt(made().finally(() => (isBusy.value = false)));
  };
  const onFiles = (files: File[]): void => start(planOfFiles(files, SHAPES.get(shape.value) ?? {}));
  const remove = (worldId: string): void => {
    if (confirm(`Delete ${worldId} for good?`)) attempt(client.worlds.deleteWorld({ worldId }));
  };

  return (
    <div class="lobby" aria-busy={isBusy.value}>
      <h1>{worlds.length > 0 ? "Worlds" : "No worlds yet"}</h1>
      {worlds.length === 0 && <p class="quiet">Those that your game creates appear here.</p>}
      {worlds.length > 0 && (
        <ul class="worlds">
          {worlds.map((world) => (
            <WorldRow
              key={world.id}
              world={world}
              onDelete={isPlayer ? undefined : () => remove(world.id)}
            />
          ))}
        </ul>
      )}
      {!isPlayer && (
        <Section title="Start one">
          <div class="samples">
            {SAMPLES.map((sample) => (
              <button disabled={isBusy.value} onClick={() => start(planOfSample(sample))}>
                <Cells topology={sample.topology} />
                <b>{sample.title}</b>
                <span class="quiet">{sample.summary}</span>
              </button>
            ))}
          </div>
          <OwnMap shape={shape} onFiles={onFiles} />
          <DropZone onDrop={onFiles} />
        </Section>
      )}
    </div>
  );
}

/** The server's worlds, and ways to start another. */
export function Lobby({ client }: { client: Client }): JSX.Element {
  const found = useSignal<World[] | ConnectError | undefined>(undefined);
  useEffect(() => {
    const stop = new AbortController();
    repeat(POLL_MS, stop.signal, async () => {
      const fail = (error: unknown): ConnectError => (found.value = ConnectError.from(error));
      found.value = await watched(listWorlds(client), fail).catch(fail);
      if (!(found.value instanceof ConnectError)) dismissOutages();
    });
    return () => stop.abort();
  }, [client]);

  const answer = found.value;
  return (
    <>
      <Bar />
      <main class="page">
        {answer instanceof ConnectError ? (
          <Failure error={answer} />
        ) : (
          answer && <Worlds client={client} worlds={answer} />
        )}
      </main>
    </>
  );
}
