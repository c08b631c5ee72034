import { ConnectError } from "@prowl/client";
import type { Path } from "@prowl/client";
import { Algorithm, PathStatus } from "@prowl/client/v1";
import type { JSX } from "preact";

import type { Desk } from "../desk.js";
import { INK } from "../draw/colors.js";
import { levelOf, nameOf, same } from "../map/point.js";
import { ALGORITHMS } from "../tools/pathfinder.js";
import type { Comparison, Pathfinder } from "../tools/pathfinder.js";
import type { Playback } from "../tools/playback.js";
import { Choice, count, counted, IconButton, Section } from "../ui/controls.js";

const FAILURES: Partial<Record<PathStatus, string>> = {
  [PathStatus.PARTIAL]: "stops short",
  [PathStatus.UNREACHABLE]: "unreachable",
  [PathStatus.START_BLOCKED]: "A is blocked",
  [PathStatus.GOAL_BLOCKED]: "B is blocked",
  [PathStatus.BUDGET_EXCEEDED]: "gave up",
};

function fellBack(asked: Algorithm, answer: Path | ConnectError | undefined): boolean {
  return (
    asked === Algorithm.JPS &&
    !(answer instanceof ConnectError) &&
    answer?.algorithm === Algorithm.ASTAR
  );
}

function Answer({
  answer,
  cheapest,
}: {
  answer: Path | ConnectError;
  cheapest: number;
}): JSX.Element {
  if (answer instanceof ConnectError)
    return (
      <td colSpan={2} class="dearer">
        refused
      </td>
    );
  const failure = FAILURES[answer.status];
  return (
    <>
      <td class={failure ? "quiet" : answer.cost > cheapest + 1e-6 ? "dearer" : ""}>
        {failure ?? answer.cost.toFixed(2)}
      </td>
      <td>{count(answer.expansions)}</td>
    </>
  );
}

function Table({
  finder,
  answers,
}: {
  finder: Pathfinder;
  answers: Comparison["answers"];
}): JSX.Element {
  const costs = [...answers.values()].flatMap((answer) =>
    answer instanceof ConnectError || answer?.status !== PathStatus.FOUND ? [] : answer.cost,
  );
  return (
    <table aria-label="Algorithms">
      <thead>
        <tr>
          <th>Algorithm</th>
          <th>Cost</th>
          <th>Closed</th>
        </tr>
      </thead>
      <tbody>
        {[...answers].map(([algorithm, answer]) => (
          <tr
            class={algorithm === finder.algorithm.value ? "chosen" : ""}
            onClick={() => finder.choose(algorithm)}
          >
            <td>
              <button aria-pressed={algorithm === finder.algorithm.value}>
                {ALGORITHMS.get(algorithm)}
              </button>
              {fellBack(algorithm, answer) && <small> as A*</small>}
            </td>
            {answer && <Answer answer={answer} cheapest={Math.min(...costs)} />}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Search({ desk, playback }: { desk: Desk; playback: Playback }): JSX.Element {
  const position = playback.position.value;
  const events = playback.standing.value;
  const closed = events.filter((event) => event.closed).length;
  const cursor = desk.cursor.value;
  const shown = events.find(({ cell }) => cell && cursor && same(cell, cursor)) ?? events.at(-1);
  const isPlaying = playback.isPlaying.value;
  return (
    <Section title="Search">
      <div class="player">
        <IconButton
          icon="back"
          label="Previous event"
          onClick={() => playback.seek(position - 1)}
        />
        <IconButton
          icon={isPlaying ? "pause" : "run"}
          label={isPlaying ? "Hold the search" : "Play the search"}
          onClick={() => (isPlaying ? playback.pause() : playback.play())}
        />
        <IconButton icon="forward" label="Next event" onClick={() => playback.seek(position + 1)} />
        <input
          type="range"
          aria-label="Search progress"
          max={playback.events.length}
          value={position}
          onInput={({ currentTarget }) => playback.seek(currentTarget.valueAsNumber)}
        />
      </div>
      <p class="key">
        <span class="action" style={{ "--color": INK.open }}>
          {count(events.length - closed)} open
        </span>{" "}
        <span class="action" style={{ "--color": INK.closed }}>
          {count(closed)} closed
        </span>
      </p>
      {shown?.cell && (
        <div class="sum" role="group" aria-label="Scores of a cell">
          <p>
            ({nameOf(shown.cell)}) is {shown.closed ? "closed" : "open"}
          </p>
          <div>
            <b>f {shown.f.toFixed(2)}</b> <small>total</small>
          </div>
          <div>
            <b>g {shown.g.toFixed(2)}</b> <small>so far</small>
          </div>
          <div>
            <b>h {shown.h.toFixed(2)}</b> <small>estimate</small>
          </div>
        </div>
      )}
      <p class="quiet">Point at a cell for its scores. Zoom in to see them all, as f over g+h.</p>
    </Section>
  );
}

function remarkOn(finder: Pathfinder, { answers, path }: Comparison): string | undefined {
  const asked = finder.algorithm.value;
  const answer = answers.get(asked);
  if (answer instanceof ConnectError) return answer.rawMessage;
  if (path?.trace?.truncated)
    return `Only the first ${counted(path.trace.events.length, "event")} are shown.`;
  if (fellBack(asked, answer)) return "A* ran instead, since jumps could not settle this query.";
  if (path?.expansions && !path.trace) {
    return "This search cannot be played. Jumps are traced only on ground of one cost, with no fences or links.";
  }
  return asked === Algorithm.CLASSIC
    ? "Its scores count 10 to a straight step, and 14 to a diagonal."
    : undefined;
}

/** The levels that a path passes through, in order, if it leaves its first. */
function Levels({ desk: { session }, path }: { desk: Desk; path: Path }): JSX.Element | null {
  const board = session.board.value;
  const entrances = path.cells.filter((cell, index) => {
    const before = path.cells[index - 1];
    return !before || levelOf(before) !== levelOf(cell);
  });
  if (!board || entrances.length < 2) return null;
  return (
    <Section title="Its levels">
      <div class="chips">
        {entrances.map((cell) => (
          <button aria-pressed={board.has(cell)} onClick={() => session.showCell(cell)}>
            {board.levelNameOf(cell)}
          </button>
        ))}
      </div>
    </Section>
  );
}

export function PathPanel({ desk }: { desk: Desk }): JSX.Element {
  const finder = desk.tools.path;
  const [start, goal, comparison] = [
    finder.start.value,
    finder.goal.value,
    finder.comparison.value,
  ];
  const remark = comparison && remarkOn(finder, comparison);
  return (
    <>
      <p class="hint">
        {!start && "Click the cell where a path starts."}
        {start &&
          !goal &&
          `Now click its goal${desk.session.world.value?.levels.length ? ", on any level" : ""}.`}
        {start &&
          goal &&
          `From (${nameOf(start)}) to (${nameOf(goal)}). Drag either end, or click to start anew.`}
      </p>
      {comparison && <Table finder={finder} answers={comparison.answers} />}
      {comparison?.path && <Levels desk={desk} path={comparison.path} />}
      {remark && <p class="note">{remark}</p>}
      {!!comparison?.playback.events.length && (
        <Search desk={desk} playback={comparison.playback} />
      )}
      <Choice title="Size of the mover" options={[1, 2, 3, 4]} chosen={finder.size} />
    </>
  );
}
