import { ConnectError } from "@prowl/client";
import type { Client } from "@prowl/client";
import { Clock, Topology } from "@prowl/client/v1";
import type { World } from "@prowl/client/v1";
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";

import { linkTo } from "../address.js";
import { attempt, dismissOutages, notify } from "../notices.js";
import { shapeOf } from "../panels/Overview.js";
import type { Given } from "../preview/files.js";
import { openFiles } from "../preview/opening.js";
import { ask } from "../question.js";
import { isForWorld, key, playerOf, rightsOf } from "../world/access.js";
import type { Rights } from "../world/access.js";
import { createWorld, TEMPORARY } from "../world/creation.js";
import { PATIENCE, watched } from "../world/outage.js";
import { repeat } from "../world/repeat.js";
import { planOfSample, SAMPLES } from "../world/samples.js";
import type { Sample } from "../world/samples.js";
import { Bar } from "./Bar.js";
import { counted, IconButton, Section } from "./controls.js";
import { DropZone, FileButton } from "./DropZone.js";
import { Icon } from "./Icon.js";
import { Failure } from "./states.js";

const POLL_MS = 1500;

/** What the user's key can do here. */
interface Offer extends Rights {
  samples: Sample[];
}

async function offerFor(client: Client): Promise<Offer> {
  const rights = await rightsOf(client);
  const samples = [];
  for (const sample of rights.canCreate ? SAMPLES : [])
    if (await isForWorld(client, planOfSample(sample).worldId ?? "")) samples.push(sample);
  return { ...rights, samples };
}

async function listWorlds(client: Client): Promise<World[]> {
  const worlds = [];
  let pageToken = "";
  do {
    const page = await client.worlds.listWorlds({ pageToken }, PATIENCE);
    worlds.push(...page.worlds);
    pageToken = page.nextPageToken;
  } while (pageToken);
  return worlds.filter(({ id }) => !id.endsWith(TEMPORARY));
}

function Cells({ topology = Topology.SQUARE }: { topology?: Topology }): JSX.Element {
  return (
    <Icon
      name={topology === Topology.SQUARE ? "square" : topology === Topology.HEX ? "hex" : "diamond"}
    />
  );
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
          {playerOf(key.value) === undefined && ` · ${counted(world.npcs, "NPC")}`}
        </span>
        <span class={`state ${state}`}>{state}</span>
      </a>
      {onDelete && <IconButton icon="bin" label={`Delete ${world.id}`} onClick={onDelete} />}
    </li>
  );
}

function OwnMap({ onFiles }: { onFiles: (files: Given[]) => Promise<void> }): JSX.Element {
  return (
    <div class="own-map">
      <Icon name="upload" />
      <p>
        <b>Drop a map or its folder anywhere</b>
        <span class="quiet">Tiled, LDtk, PNG, CSV, Moving AI or text; or a saved world</span>
      </p>
      <FileButton label="Choose files" onFiles={(files) => attempt(onFiles(files))} />
      <FileButton
        label="Choose a folder"
        isForFolder
        onFiles={(files) => attempt(onFiles(files))}
      />
    </div>
  );
}

function Worlds({
  client,
  worlds,
  offer,
}: {
  client: Client;
  worlds: World[];
  offer: Offer;
}): JSX.Element {
  const isBusy = useSignal(false);
  const busyWith = (work: Promise<void>): Promise<void> => {
    isBusy.value = true;
    return work.finally(() => (isBusy.value = false));
  };
  const start = async (sample: Sample): Promise<void> => {
    const { worldId, warnings } = await createWorld(client, planOfSample(sample));
    if (warnings.length > 0) notify("warning", warnings.join("\n"));
    location.hash = linkTo(worldId);
  };
  const remove = async (worldId: string): Promise<void> => {
    const text = "Its map, brains and entities would be gone for good.";
    if (await ask({ title: `Delete ${worldId}?`, text, yes: "Delete" }))
      await client.worlds.deleteWorld({ worldId });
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
              onDelete={offer.canDelete ? () => attempt(remove(world.id)) : undefined}
            />
          ))}
        </ul>
      )}
      {offer.canCreate && (
        <Section title="Start one">
          <div class="samples">
            {offer.samples.map((sample) => (
              <button disabled={isBusy.value} onClick={() => attempt(busyWith(start(sample)))}>
                <Cells topology={sample.topology} />
                <b>{sample.title}</b>
                <span class="quiet">{sample.summary}</span>
              </button>
            ))}
          </div>
          <OwnMap onFiles={(files) => busyWith(openFiles(client, files))} />
        </Section>
      )}
    </div>
  );
}

/** The server's worlds, and ways to start another. */
export function Lobby({ client }: { client: Client }): JSX.Element {
  const found = useSignal<{ worlds: World[]; offer: Offer } | undefined>(undefined);
  const failure = useSignal<ConnectError | undefined>(undefined);
  useEffect(() => {
    const stop = new AbortController();
    const fail = (error: unknown): void => {
      failure.value = ConnectError.from(error);
    };
    const poll = async (): Promise<void> => {
      const worlds = await watched(listWorlds(client), fail);
      found.value = { worlds, offer: found.value?.offer ?? (await offerFor(client)) };
      failure.value = undefined;
      dismissOutages();
    };
    repeat(POLL_MS, stop.signal, () => poll().catch(fail));
    return () => stop.abort();
  }, [client]);

  return (
    <>
      <Bar />
      <main class="page">
        {failure.value ? (
          <Failure error={failure.value} />
        ) : (
          found.value && <Worlds client={client} {...found.value} />
        )}
      </main>
      {found.value?.offer.canCreate && <DropZone onDrop={(files) => openFiles(client, files)} />}
    </>
  );
}
