import { useSignal } from "@preact/signals";
import type { JSX } from "preact";

import { linkTo } from "../address.js";
import { ZOOM_STEP } from "../keys.js";
import { messageOf } from "../notices.js";
import { shapeOf } from "../panels/Overview.js";
import { count, counted, Section } from "../ui/controls.js";
import { Dialog } from "../ui/Dialog.js";
import { FileButton } from "../ui/DropZone.js";
import { MapView } from "../ui/MapView.js";
import type { Given } from "./files.js";
import { closePreview } from "./opening.js";
import { SHAPES } from "./preview.js";
import type { Preview } from "./preview.js";
import { asFlags, asScenarioLine } from "./rule.js";
import { sceneOf } from "./scene.js";
import type { Survey } from "./survey.js";
import { Tick, Ticks } from "./Ticks.js";

const ZOOMS: Partial<Record<string, number>> = {
  "+": ZOOM_STEP,
  "=": ZOOM_STEP,
  "-": 1 / ZOOM_STEP,
};

/** Notices lie behind a dialog, so its errors show in it. */
function run(preview: Preview, work: Promise<unknown>): void {
  work.catch((error: unknown) => (preview.error.value = messageOf(error)));
}

function Missing({
  preview,
  title,
  why,
  paths,
}: {
  preview: Preview;
  title: string;
  why: string;
  paths: string[];
}): JSX.Element {
  const add = (files: Given[]): void => run(preview, preview.add(files));
  return (
    <Section title={title}>
      <ul class="paths">
        {paths.map((path) => (
          <li>{path}</li>
        ))}
      </ul>
      <p class="quiet">{why} Drop them here, or their folder.</p>
      <div class="buttons">
        <FileButton label="Add files" onFiles={add} />
        <FileButton label="Add a folder" isForFolder onFiles={add} />
      </div>
    </Section>
  );
}

function Result({ preview }: { preview: Preview }): JSX.Element {
  const { world, collisionRule, warnings = [] } = preview.trial.value?.made ?? {};
  const error = preview.error.value;
  return (
    <div class="result" role="group" aria-label="Result" aria-busy={preview.isTrying.value}>
      {error !== undefined && (
        <p class="error" role="alert">
          {error}{" "}
          <button class="plain" onClick={() => void preview.tryAgain()}>
            Try again
          </button>
        </p>
      )}
      {world && error === undefined && (
        <>
          <p>
            <b>{count(world.blockedCells)} blocked</b> of {shapeOf(world)}, leaving{" "}
            {counted(world.regions, "region")}.{" "}
            {collisionRule && <span class="quiet">What blocks: {collisionRule}.</span>}
          </p>
          {warnings.map((warning) => (
            <p class="note">{warning}</p>
          ))}
        </>
      )}
    </div>
  );
}

function Rule({ preview }: { preview: Preview }): JSX.Element {
  const terms = preview.terms.value;
  const copied = useSignal("");
  const forms = { "For a scenario": asScenarioLine(terms), "For the command line": asFlags(terms) };
  const copy = async (text: string): Promise<void> => {
    if (!isSecureContext)
      throw new Error(
        "A browser copies only for HTTPS or localhost. Select the rule, and copy it yourself.",
      );
    await navigator.clipboard.writeText(text);
    copied.value = text;
  };
  return (
    <Section title="The rule">
      {Object.entries(forms).map(([use, text]) => (
        <div class="rule">
          <code title={use}>{text}</code>
          <button
            aria-label={`Copy ${use.toLowerCase()}`}
            title={use}
            onClick={() => run(preview, copy(text))}
          >
            {copied.value === text ? "Copied" : "Copy"}
          </button>
        </div>
      ))}
    </Section>
  );
}

function Settings({ preview, survey }: { preview: Preview; survey: Survey }): JSX.Element {
  const { missingImages, hasShape, levels = [], level, remark } = survey;
  const missing = [...new Set([...survey.missing, ...preview.missing.value])];
  if (missing.length > 0) {
    const why = "The map cannot be read without these.";
    return <Missing preview={preview} title="Missing files" why={why} paths={missing} />;
  }
  return (
    <>
      {levels.length > 1 && (
        <Section title={counted(levels.length, "level")}>
          <select
            aria-label="Level"
            value={level}
            onChange={({ currentTarget }) => run(preview, preview.chooseLevel(currentTarget.value))}
          >
            {levels.map((name) => (
              <option value={name}>{name}</option>
            ))}
          </select>
          {preview.worldMaps.length === 1 && (
            <Tick
              label="Make the world of this level alone"
              isTicked={preview.isOfOneLevel.value}
              onToggle={() => (preview.isOfOneLevel.value = !preview.isOfOneLevel.value)}
            />
          )}
        </Section>
      )}
      {!hasShape && (
        <Section title="Cells">
          <select
            aria-label="Shape of the cells"
            value={preview.shape.value}
            onChange={({ currentTarget }) => (preview.shape.value = currentTarget.value)}
          >
            {[...SHAPES.keys()].map((name) => (
              <option>{name}</option>
            ))}
          </select>
        </Section>
      )}
      {remark && <p class="note">{remark}</p>}
      <Ticks preview={preview} survey={survey} />
      {missingImages.length > 0 && (
        <Missing
          preview={preview}
          title="Missing images"
          why="With these, you would see the map's own art."
          paths={missingImages}
        />
      )}
      {preview.brains.length > 0 && (
        <Section title="Brains to load">
          {preview.brains.map((path) => (
            <Tick
              label={path}
              isTicked={!preview.leftOutBrains.value.has(path)}
              onToggle={() => preview.toggleBrain(path)}
            />
          ))}
        </Section>
      )}
    </>
  );
}

/** Each map that is ticked becomes a level. */
function Joining({ preview }: { preview: Preview }): JSX.Element | null {
  const { joinable, worldMaps } = preview;
  if (joinable.length < 2 || !joinable.includes(preview.mapPath.value)) return null;
  const toggle = (path: string): void => {
    const others = worldMaps.filter((each) => each !== path);
    run(preview, preview.join(others.length < worldMaps.length ? others : [...others, path]));
  };
  const hasAll = worldMaps.length === joinable.length;
  return (
    <Section title="Levels of the world">
      <Tick
        label="All of them"
        isTicked={hasAll}
        onToggle={() => run(preview, preview.join(hasAll ? [preview.mapPath.value] : joinable))}
      />
      <div class="joining">
        {joinable.map((path) => (
          <Tick label={path} isTicked={worldMaps.includes(path)} onToggle={() => toggle(path)} />
        ))}
      </div>
    </Section>
  );
}

function Creation({ preview, isReady }: { preview: Preview; isReady: boolean }): JSX.Element {
  const isCreating = useSignal(false);
  const create = async (): Promise<void> => {
    isCreating.value = true;
    const worldId = await preview.create();
    isCreating.value = false;
    if (worldId === undefined) return;
    closePreview();
    location.hash = linkTo(worldId);
  };
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        void create();
      }}
    >
      <input
        type="text"
        aria-label="Name of the world"
        title="Name of the world"
        required
        autocomplete="off"
        value={preview.name.value}
        onInput={({ currentTarget }) => (preview.name.value = currentTarget.value)}
      />
      <button class="primary" disabled={!isReady || isCreating.value}>
        Create the world
      </button>
    </form>
  );
}

/** Shows what the server makes of a map, and lets the user say what blocks, before it is a world. */
export function PreviewDialog({ preview }: { preview: Preview }): JSX.Element {
  const { maps, camera } = preview;
  const survey = preview.survey.value;
  const isReady = survey?.missing.length === 0 && preview.missing.value.length === 0;
  const onKeyDown = ({ key, ctrlKey, metaKey }: KeyboardEvent): void => {
    const factor = ZOOMS[key];
    if (ctrlKey || metaKey) return;
    if (factor) camera.zoom(factor);
    if (key.toLowerCase() === "f") camera.fit();
  };
  return (
    <Dialog
      title={`Preview of ${preview.mapPath.value.split("/").at(-1) ?? ""}`}
      kind="preview"
      onClose={closePreview}
    >
      <div class="view" tabIndex={-1} autofocus onKeyDown={onKeyDown}>
        <MapView surface={preview} sceneOf={sceneOf} label="Preview of the map" kind="preview">
          {!preview.board.value && preview.error.value === undefined && (
            <p class="waiting quiet">
              {survey && !isReady ? "The map shows once its files are here." : "Reading the map…"}
            </p>
          )}
          {survey?.art && preview.board.value && (
            <div class="art">
              <Tick
                label="Its own art"
                isTicked={preview.showsArt.value}
                onToggle={() => (preview.showsArt.value = !preview.showsArt.value)}
              />
            </div>
          )}
        </MapView>
        <Result preview={preview} />
      </div>
      <div class="panel">
        {maps.length > 1 && (
          <Section title={counted(maps.length, "map")}>
            <select
              aria-label="Map"
              value={preview.mapPath.value}
              onChange={({ currentTarget }) => run(preview, preview.choose(currentTarget.value))}
            >
              {maps.map((path) => (
                <option value={path}>{path}</option>
              ))}
            </select>
          </Section>
        )}
        <Joining preview={preview} />
        {survey && <Settings key={preview.mapPath.value} preview={preview} survey={survey} />}
      </div>
      <div class="finish">
        {isReady && <Rule preview={preview} />}
        <Creation preview={preview} isReady={isReady} />
      </div>
    </Dialog>
  );
}
