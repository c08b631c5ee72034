import type { Signal } from "@preact/signals";
import type { ButtonHTMLAttributes, JSX, TargetedPointerEvent } from "preact";

import { actionColor } from "../draw/colors.js";
import { clamp } from "../map/point.js";
import { count } from "../ui/controls.js";
import { titleOf } from "./lane.js";
import type { Mark } from "./lane.js";
import type { Span, Timeline } from "./timeline.js";

/** Marks that are closer than one of so many parts of the lane would hide each other anyway. */
const MOST_DRAWN = 500;
const NOTCH_SECONDS = [1, 2, 5, 10, 30, 60, 120, 600, 3600];
const MOST_NOTCHES = 8;

/** The latest tick takes as much room as the others, so that what began in it shows. */
const shareOf = ({ first, last }: Span, tick: number): number =>
  clamp((tick - first) / (last + 1 - first), 0, 1);
const percent = (share: number): string => `${(share * 100).toFixed(3)}%`;

export function agoOf(seconds: number): string {
  return seconds < 120 ? `${Number(seconds.toFixed(2))} s` : `${Math.round(seconds / 60)} min`;
}

interface RulerProps {
  timeline: Timeline;
  span: Span;
  tickRate: number;
}

/** Drag along it to scrub. */
export function Ruler({ timeline, span, tickRate }: RulerProps): JSX.Element {
  const tick = timeline.tick.value ?? span.last;
  const seconds = (span.last - span.first) / tickRate;
  const apart = NOTCH_SECONDS.find((each) => seconds / each <= MOST_NOTCHES) ?? seconds;
  const notches = Array.from({ length: Math.floor(seconds / apart) }, (_, i) => (i + 1) * apart);
  const keys: Partial<Record<string, () => void>> = {
    ArrowLeft: () => timeline.stepBy(-1),
    ArrowRight: () => timeline.stepBy(1),
    PageUp: () => timeline.stepBy(-tickRate),
    PageDown: () => timeline.stepBy(tickRate),
    Home: () => timeline.goTo(span.first),
  };
  const scrub = ({ currentTarget, clientX }: TargetedPointerEvent<HTMLElement>): void => {
    const { left, width } = currentTarget.getBoundingClientRect();
    timeline.goTo(
      span.first + Math.floor(((clientX - left) / width) * (span.last + 1 - span.first)),
    );
  };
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
        <span style={{ left: percent(shareOf(span, span.last - ago * tickRate)) }}>
          −{agoOf(ago)}
        </span>
      ))}
    </div>
  );
}

export function Playhead({ span, tick }: { span: Span; tick: number }): JSX.Element {
  return <i class="playhead" style={{ left: percent(shareOf(span, tick + 0.5)) }} />;
}

function spacedOut(marks: Mark[], span: Span): Mark[] {
  const partOf = (mark: Mark | undefined): number =>
    mark ? Math.floor(shareOf(span, mark.tick) * MOST_DRAWN) : NaN;
  // The last of those in one part is the one that goes on from there.
  return marks.filter((mark, i) => partOf(mark) !== partOf(marks[i + 1]));
}

interface MarksProps {
  marks: readonly Mark[];
  span: Span;
  pointed: Signal<Mark | undefined>;
  onPick: (tick: number) => void;
}

/** A bar for each decision, as long as it lasted, and a dot under it for each event. */
export function Marks({ marks, span, pointed, onPick }: MarksProps): JSX.Element {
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
        const end = shareOf(span, decisions[i + 1]?.tick ?? Infinity);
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
