import { Code } from "@prowl/client";
import type { Client } from "@prowl/client";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";

import { linkTo } from "../address.js";
import { Dock } from "../brain/Dock.js";
import { Desk } from "../desk.js";
import { listenToKeys } from "../keys.js";
import { attempt, notify } from "../notices.js";
import { createWorld, isBrain, planOfFiles, uploadOf } from "../world/creation.js";
import { isOutage } from "../world/outage.js";
import type { Session } from "../world/session.js";
import { Bar, Figures, Transport } from "./Bar.js";
import { IconButton } from "./controls.js";
import { DropZone } from "./DropZone.js";
import { KeyList } from "./KeyList.js";
import { Sidebar } from "./Sidebar.js";
import { Stage } from "./Stage.js";
import { Failure, Message } from "./states.js";

/** Brains alone go into this world. A map makes a new one. */
async function takeFiles({ session, tools }: Desk, files: File[]): Promise<void> {
  const { client, worldId } = session;
  if ((await Promise.all(files.map(isBrain))).includes(false)) {
    location.hash = linkTo(await createWorld(client, await planOfFiles(files, {})));
    return;
  }
  for (const file of files) {
    const { name, warnings } = await client.worlds.loadBrain({
      worldId,
      brain: await uploadOf(file),
    });
    notify(
      warnings.length > 0 ? "warning" : "news",
      [`Loaded the brain ${name}`, ...warnings].join("\n"),
    );
    await session.refresh();
    tools.spawn.brain = name;
  }
}

/** An outage leaves the last picture in view. Any other failure covers it. */
function Trouble({ session }: { session: Session }): JSX.Element | null {
  const failure = session.failure.value;
  const hasPicture = session.board.value !== undefined;
  const fault = session.world.value?.fault;
  if (failure && hasPicture && (isOutage(failure) || failure.code === Code.ResourceExhausted)) {
    return (
      <p class="banner" role="alert">
        <b>Reconnecting…</b>{" "}
        {isOutage(failure) ? "This is the last that the server sent." : failure.rawMessage}
      </p>
    );
  }
  if (failure)
    return (
      <div class="cover">
        <Failure error={failure} />
      </div>
    );
  if (!hasPicture)
    return (
      <div class="cover waiting">
        <Message title="Loading the world…" />
      </div>
    );
  return fault ? (
    <p class="banner" role="alert">
      <b>It cannot be stored.</b> {fault.message}
    </p>
  ) : null;
}

export function WorldPage({ client, worldId }: { client: Client; worldId: string }): JSX.Element {
  const desk = useMemo(() => new Desk(client, worldId), [client, worldId]);
  useLayoutEffect(() => {
    listenToKeys(desk);
    return () => desk.close();
  }, [desk]);

  return (
    <>
      <Bar>
        <h1 title={worldId}>{worldId}</h1>
        <Transport session={desk.session} />
        <Figures session={desk.session} />
        <IconButton
          icon="keys"
          label="Keys"
          shortcut="?"
          onClick={() => (desk.showsKeys.value = true)}
        />
      </Bar>
      <main class="desk">
        <Stage desk={desk} />
        <Sidebar desk={desk} />
        <Dock desk={desk} />
        <Trouble session={desk.session} />
      </main>
      {desk.showsKeys.value && <KeyList onClose={() => (desk.showsKeys.value = false)} />}
      <DropZone onDrop={(files) => attempt(takeFiles(desk, files))} />
    </>
  );
}
