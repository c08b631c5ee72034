import "./style/base.css";
import "./style/frame.css";
import "./style/panels.css";
import "./style/brain.css";
import "./style/timeline.css";
import "./style/editor.css";
import "./style/lobby.css";
import "./style/preview.css";

import { Client } from "@prowl/client";
import { computed, effect } from "@preact/signals";
import { render } from "preact";
import type { JSX } from "preact";

import { shownWorld } from "./address.js";
import { dismissErrors } from "./notices.js";
import { closePreview, preview } from "./preview/opening.js";
import { PreviewDialog } from "./preview/PreviewDialog.js";
import { question } from "./question.js";
import { QuestionDialog } from "./ui/Dialog.js";
import { Lobby } from "./ui/Lobby.js";
import { Notices } from "./ui/states.js";
import { WorldPage } from "./ui/WorldPage.js";
import { key } from "./world/access.js";
import { finishDepartures } from "./world/departures.js";

const client = computed(() => new Client(location.origin, { key: key.value }));

function Viewer(): JSX.Element {
  const worldId = shownWorld.value;
  // Another key or another world starts the page afresh.
  const page = JSON.stringify([key.value, worldId]);
  return (
    <>
      {worldId ? (
        <WorldPage key={page} client={client.value} worldId={worldId} />
      ) : (
        <Lobby key={page} client={client.value} />
      )}
      {preview.value && <PreviewDialog key={preview.value} preview={preview.value} />}
      <QuestionDialog />
      <Notices />
    </>
  );
}

effect(() => {
  dismissErrors();
  closePreview();
  question.peek()?.answer(false);
  document.title = shownWorld.value ? `${shownWorld.value} · Prowl` : "Prowl";
});
finishDepartures();
render(<Viewer />, document.body);
