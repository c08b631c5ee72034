import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";

import type { Desk } from "../desk.js";
import { titleOfEntity } from "../map/bodies.js";
import { attempt } from "../notices.js";
import { count, IconButton } from "../ui/controls.js";
import { downloadRecording } from "../world/downloads.js";
import { BreakpointDialog, Deed } from "./BreakpointDialog.js";
import { titleOf } from "./lane.js";
import type { Mark } from "./lane.js";
import { agoOf, Track } from "./Track.js";

const ZOOM_STEP = 3;

/** The mark under the pointer, or else what is to be said of the tick on show. */
function Caption({ desk, pointed }: { desk: Desk; pointed: Mark | undefined }): JSX.Element {
  const { timeline, breakpoints, lane, tools } = desk;
  const tick = timeline.tick.value;
  const mark = pointed ?? lane.marks.value.find((each) => each.tick === tick);
  const { hit } = breakpoints;
  if (mark)
    return (
      <>
        {pointed && <span>Tick {count(mark.tick)}</span>} <b>{titleOf(mark)}</b> {mark.reason}
      </>
    );
  if (hit?.breakpoint && tick === undefined)
    return (
      <b class="hit">
        Breakpoint: {titleOfEntity(hit.entityId, timeline.replica)}{" "}
        <Deed desk={desk} breakpoint={hit.breakpoint} />
      </b>
    );
  if (tools.inspect.chosen.value !== undefined)
    return <>{lane.isFilling.value ? "Replaying its decisions…" : ""}</>;
  return <>Drag to go back in time. Click an NPC to see its decisions here.</>;
}

function Position({ desk, tickRate }: { desk: Desk; tickRate: number }): JSX.Element | null {
  const { timeline } = desk;
  const [tick, last] = [timeline.tick.value, timeline.span?.last];
  if (tick === undefined || last === undefined) return null;
  return (
    <>
      <output class="tag" aria-label="Past tick" aria-live="off">
        Tick {count(tick)}
        {tick < last && `, ${agoOf((last - tick) / tickRate)} ago`}
      </output>
      <button title="Return to the present (End)" onClick={() => timeline.goToPresent()}>
        Now
      </button>
    </>
  );
}

/** The world's last minute under the map, with the chosen NPC's decisions along it. */
export function TimelineBar({ desk }: { desk: Desk }): JSX.Element | null {
  const { session, timeline, breakpoints, lane } = desk;
  const pointed = useSignal<Mark | undefined>(undefined);
  const showsBreakpoints = useSignal(false);
  const { tickRate = 1 } = session.glance().world ?? {};
  const tick = timeline.tick.value;
  // The pointer may rest on one mark while the keys go on to others.
  useLayoutEffect(() => {
    if (pointed.peek()?.tick !== tick) pointed.value = undefined;
  }, [tick]);
  if (!timeline.isOffered) return null;
  const { span, zoom } = timeline;
  const marks = lane.marks.value;
  const reason = timeline.told.value?.reason ?? "";
  const isSet = breakpoints.all.length > 0;
  return (
    <section class={`timeline ${tick === undefined ? "" : "past"}`} aria-label="Timeline">
      <header>
        <IconButton
          icon="back"
          label="One tick back"
          shortcut=","
          disabled={!span || (tick ?? span.last) <= span.first}
          onClick={() => timeline.stepBy(-1)}
        />
        <IconButton
          icon={timeline.isPlaying ? "pause" : "replay"}
          label={timeline.isPlaying ? "Stop playing the past" : "Play the past"}
          shortcut="R"
          disabled={!span}
          onClick={() => timeline.togglePlaying()}
        />
        <IconButton
          icon="forward"
          label="One tick on"
          shortcut="."
          disabled={tick === undefined}
          onClick={() => timeline.stepBy(1)}
        />
        <Position desk={desk} tickRate={tickRate} />
        {(timeline.isBehind || desk.tools.inspect.isBehind) && (
          <span class="replaying">Replaying…</span>
        )}
        <p class="caption" role="status" aria-label="Moment" aria-live="off">
          {span ? (
            <Caption desk={desk} pointed={marks.find((mark) => mark === pointed.value)} />
          ) : (
            reason.charAt(0).toUpperCase() + reason.slice(1)
          )}
        </p>
        <span class="closeness">
          <IconButton
            icon="minus"
            label="Zoom out of the timeline"
            disabled={!span || !zoom.isClose}
            onClick={() => span && zoom.by(1 / ZOOM_STEP, tick ?? span.last, span)}
          />
          <IconButton
            icon="plus"
            label="Zoom in on the timeline"
            disabled={!span}
            onClick={() => span && zoom.by(ZOOM_STEP, tick ?? span.last, span)}
          />
        </span>
        {(breakpoints.canSet || isSet) && (
          <button
            class={`plain ${isSet ? "armed" : ""}`}
            onClick={() => (showsBreakpoints.value = true)}
          >
            Breakpoints{isSet && ` (${breakpoints.all.length})`}
          </button>
        )}
        {session.canEdit.value && (
          <IconButton
            icon="download"
            label="Save a recording"
            disabled={!span}
            onClick={() => attempt(downloadRecording(session, span?.first ?? 0))}
          />
        )}
      </header>
      {span ? (
        <Track timeline={timeline} span={span} tickRate={tickRate} lane={lane} pointed={pointed} />
      ) : (
        <div class="track" />
      )}
      {showsBreakpoints.value && (
        <BreakpointDialog desk={desk} onClose={() => (showsBreakpoints.value = false)} />
      )}
    </section>
  );
}
