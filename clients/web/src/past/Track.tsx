import type { Signal } from "@preact/signals";
import type { ButtonHTMLAttributes, JSX, TargetedMouseEvent } from "preact";

import { actionColor } from "../draw/colors.js";
import { clamp } from "../map/point.js";
import { count } from "../ui/controls.js";
import { titleOf } from "./lane.js";
import type { Lane, Mark } from "./lane.js";
import type { Timeline } from "./timeline.js";
import type { Span } from "./zoom.js";

/** Marks that are closer than one of so many parts of the lane would hide each other anyway. */
const MOST_DRAWN = 500;
const NOTCH_SECONDS = [0.25, 0.5, 1, 2, 5, 10, 30, 60, 120, 600, 3600];
const MOST_NOTCHES = 8;
/** So many pixels of the wheel double the zoom. */
const WHEEL_PIXELS = 250;

/** The latest tick takes as much room as the others, so that what began in it shows. */
const shareOf = ({ first, last }: Span, tick: number): number =>
  clamp((tick - first) / (last + 1 - first), 0, 1);
const percent = (share: number): string => `${(share * 100).toFixed(3)}%`;

/** With a fraction, and outside the span if the pointer is beside the track. */
function tickAt({ first, last }: Span, event: TargetedMouseEvent<HTMLElement>): number {
  const { left, width } = event.currentTarget.getBoundingClientRect();
  return first + ((event.clientX - left) / width) * (last + 1 - first);
}

export function agoOf(seconds: number): string {
  return seconds < 120 ? `${Number(seconds.toFixed(2))} s` : `${Math.round(seconds / 60)} min`;
}

interface RulerProps {
  timeline: Timeline;
  /** The ticks that are kept. */
  span: Span;
  tickRate: number;
}

/** Drag along it to scrub. */
function Ruler({ timeline, span, tickRate }: RulerProps): JSX.Element {
  const tick = timeline.tick.value ?? span.last;
  const shown = timeline.zoom.partOf(span);
  const [seconds, latest] = [
    (shown.last - shown.first) / tickRate,
    (span.last - shown.last) / tickRate,
  ];
  const apart = NOTCH_SECONDS.find((each) => seconds / each <= MOST_NOTCHES) ?? seconds;
  const notches = Array.from(
    { length: MOST_NOTCHES },
    (_, i) => (Math.floor(latest / apart) + i + 1) * apart,
  ).filter((ago) => ago <= latest + seconds);
  const keys: Partial<Record<string, () => void>> = {
    ArrowLeft: () => timeline.stepBy(-1),
    ArrowRight: () => timeline.stepBy(1),
    PageUp: () => timeline.stepBy(-tickRate),
    PageDown: () => timeline.stepBy(tickRate),
    Home: () => timeline.goTo(span.first),
  };
  const scrub = (event: TargetedMouseEvent<HTMLElement>): void =>
    timeline.goTo(Math.floor(tickAt(shown, event)));
  return (
    <div
      class="ruler"
      role="slider"
      aria-label="Time"
      aria-valuemin={span.first}
      aria-valuemax={span.last}
      aria-valuenow={tick}
      aria-valuetext={`Tick ${count(tick)}`}
      tabIndex={0}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        scrub(event);
      }}
      onPointerMove={(event) =>
        event.currentTarget.hasPointerCapture(event.pointerId) && scrub(event)
      }
      onKeyDown={(event) => {
        if (keys[event.key]) event.preventDefault();
        keys[event.key]?.();
      }}
    >
      {notches.map((ago) => (
        <span style={{ left: percent(shareOf(shown, span.last - ago * tickRate)) }}>
          −{agoOf(ago)}
        </span>
      ))}
    </div>
  );
}

function Playhead({ span, tick }: { span: Span; tick: number }): JSX.Element | null {
  if (tick < span.first || tick >= span.last + 1) return null;
  return <i class="playhead" style={{ left: percent(shareOf(span, tick + 0.5)) }} />;
}

function spacedOut(marks: Mark[], span: Span): Mark[] {
  const partOf = (mark: Mark | undefined): number =>
    mark ? Math.floor(shareOf(span, mark.tick) * MOST_DRAWN) : NaN;
  // The last of those in one part is the one that goes on from there.
  return marks.filter((mark, i) => partOf(mark) !== partOf(marks[i + 1]));
}

interface MarksProps {
  lane: Lane;
  span: Span;
  pointed: Signal<Mark | undefined>;
  onPick: (tick: number) => void;
}

/** A bar for each decision, as long as it lasted, and a dot under it for each event. */
function Marks({ lane, span, pointed, onPick }: MarksProps): JSX.Element {
  const marks = lane.marks.value.filter(({ tick }) => tick <= span.last);
  const decisions = spacedOut(
    marks.filter(({ event }) => !event),
    span,
  );
  const events = spacedOut(
    marks.filter(({ event, tick }) => event && tick >= span.first),
    span,
  );
  // The keys < and > reach these, so Tab need not go through them all.
  const propsOf = (mark: Mark): ButtonHTMLAttributes => ({
    "aria-label": `Tick ${count(mark.tick)}: ${titleOf(mark)}. ${mark.reason}`,
    tabIndex: -1,
    onClick: () => onPick(mark.tick),
    onPointerEnter: () => (pointed.value = mark),
  });
  return (
    <div
      class="lane"
      role="group"
      aria-label="Decisions and events"
      onPointerLeave={() => (pointed.value = undefined)}
    >
      {decisions.map((mark, i) => {
        const start = shareOf(span, mark.tick);
        const end = shareOf(span, decisions[i + 1]?.tick ?? lane.end);
        const color = mark.action === undefined ? "transparent" : actionColor(mark.action);
        const style = { left: percent(start), width: percent(end - start), "--color": color };
        return (
          <button key={`decision ${mark.tick}`} class="decided" style={style} {...propsOf(mark)}>
            <span>{mark.action ?? "gone"}</span>
          </button>
        );
      })}
      {events.map((mark) => (
        <button
          key={`event ${mark.tick}`}
          class="event"
          style={{ left: percent(shareOf(span, mark.tick + 0.5)) }}
          {...propsOf(mark)}
        />
      ))}
    </div>
  );
}

type TrackProps = RulerProps & Pick<MarksProps, "lane" | "pointed">;

/** The ruler, the lane and the playhead. The wheel zooms them. */
export function Track({ timeline, span, tickRate, lane, pointed }: TrackProps): JSX.Element {
  const { zoom } = timeline;
  const shown = zoom.partOf(span);
  return (
    <div
      class="track"
      onWheel={(event) => {
        event.preventDefault();
        zoom.by(2 ** (-event.deltaY / WHEEL_PIXELS), tickAt(shown, event), span);
      }}
    >
      <Ruler timeline={timeline} span={span} tickRate={tickRate} />
      <Marks lane={lane} span={shown} pointed={pointed} onPick={(tick) => timeline.goTo(tick)} />
      <Playhead span={shown} tick={timeline.tick.value ?? span.last + 0.5} />
    </div>
  );
}
