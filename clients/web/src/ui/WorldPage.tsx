import { Code } from "@prowl/client";
import type { Client } from "@prowl/client";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";

import { Dock } from "../brain/Dock.js";
import { loadBrain } from "../brain/loading.js";
import { Desk } from "../desk.js";
import { listenToKeys } from "../keys.js";
import { notify } from "../notices.js";
import { TimelineBar } from "../past/TimelineBar.js";
import { kindOf, uploadOf } from "../preview/files.js";
import type { Given } from "../preview/files.js";
import { openFiles, preview } from "../preview/opening.js";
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
async function takeFiles({ session, tools }: Desk, files: Given[]): Promise<void> {
  const isBrain = async (given: Given): Promise<boolean> =>
    /\.ya?ml$/i.test(given.path) || (await kindOf(given)) === "brain";
  if (
    preview.value ||
    files.length === 0 ||
    (await Promise.all(files.map(isBrain))).includes(false)
  )
    return openFiles(session.client, files);
  for (const given of files) {
    const outcome = await loadBrain(session, await uploadOf(given));
    if (!outcome) continue;
    const { name, warnings, isNew } = outcome;
    const news = `${isNew ? "Loaded" : "Reloaded"} the brain ${name}`;
    notify(warnings.length > 0 ? "warning" : "news", [news, ...warnings].join("\n"));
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
        <Transport desk={desk} />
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
        <TimelineBar desk={desk} />
        <Sidebar desk={desk} />
        <Dock desk={desk} />
        <Trouble session={desk.session} />
      </main>
      {desk.showsKeys.value && <KeyList onClose={() => (desk.showsKeys.value = false)} />}
      {desk.session.canEdit.value && <DropZone onDrop={(files) => takeFiles(desk, files)} />}
    </>
  );
}
