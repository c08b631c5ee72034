import type { Replica } from "@prowl/client";
import { BrainGraph_Figure as Figure } from "@prowl/client/v1";
import type { BrainGraph, Explanation } from "@prowl/client/v1";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

import { rounded } from "../ui/controls.js";
import { arrange, LINE_HEIGHT, PADDING, PICK_LETTERS } from "./arrange.js";
import type { Box, Line } from "./arrange.js";
import { pickedBy } from "./picks.js";
import { Viewport } from "./Viewport.js";

const FIGURES: Record<Figure, string> = {
  [Figure.UNSPECIFIED]: "branch",
  [Figure.BRANCH]: "branch",
  [Figure.CONDITION]: "condition",
  [Figure.ACTION]: "action",
  [Figure.STATE]: "state",
};

const middle = (box: Box): number => box.y + box.height / 2;
const rowMiddle = (row: number): number => PADDING.y + (row + 0.5) * LINE_HEIGHT;

function branchPath(parent: Box, child: Box): string {
  const from = parent.x + parent.width;
  const bend = child.x - 14;
  return `M${from} ${middle(parent)}H${bend - 12}C${bend} ${middle(parent)} ${bend} ${middle(child)} ${child.x} ${middle(child)}`;
}

/** It leaves and arrives by the sides that face each other, or loops round on the right. */
function transitionPath(from: Box, row: number, to: Box): string {
  const leavesLeft = to.x + to.width < from.x;
  const arrivesLeft = to.x > from.x + from.width;
  const start = { x: from.x + (leavesLeft ? 0 : from.width), y: from.y + rowMiddle(row) };
  const end = { x: to.x + (arrivesLeft ? 0 : to.width), y: to.y + rowMiddle(0) };
  const reach = Math.min(44, 20 + Math.abs(end.y - start.y) / 6);
  const out = start.x + (leavesLeft ? -reach : reach);
  const back = end.x + (arrivesLeft ? -reach : reach);
  return `M${start.x} ${start.y}C${out} ${start.y} ${back} ${end.y} ${end.x} ${end.y}`;
}

/** What goes beside a line that has a value, and whether that is what the NPC chose. */
function valueOf(box: Box, line: Line, explanation: Explanation): [string, boolean] {
  const { scores, plans } = explanation;
  if (line.kind === "score") {
    const score = scores.find(({ node, option }) => node === box.parent && option === box.role);
    return score
      ? [score.allowed ? rounded(score.score) : "not allowed", score.chosen]
      : ["", false];
  }
  const plan = plans.find(({ node, goal }) => node === box.node.id && goal === line.text);
  if (line.kind !== "goal" || !plan) return ["", false];
  if (plan.pursued) return ["pursued", true];
  if (plan.actions.length > 0) return ["later", false];
  if (plan.verdict.startsWith("no plan")) return ["no plan", false];
  return [plan.verdict.endsWith("met") ? "met" : "not now", false];
}

/** A line's own words, its value, and whether that is what the NPC chose. */
function wordsOf(line: Line, { box, explanation, replica }: NodeProps): [string, string, boolean] {
  if (!explanation) return [line.text, "", false];
  if (line.kind !== "pick") return [line.text, ...valueOf(box, line, explanation)];
  const { name = "", isClaimed = false } = pickedBy(box.node.id, explanation, replica) ?? {};
  const value = name.length > PICK_LETTERS ? `${name.slice(0, PICK_LETTERS - 1)}…` : name;
  return [isClaimed ? "claims" : line.text, value, isClaimed];
}

/** The breakpoints on a brain's nodes. */
export interface Stops {
  canSet: boolean;
  isSet: (node: Box["node"]) => boolean;
  toggle: (node: Box["node"]) => void;
}

function Stop({ box: { node, height }, stops }: { box: Box; stops: Stops }): JSX.Element | null {
  const isSet = stops.isSet(node);
  if (!isSet && !stops.canSet) return null;
  const toggle = (event: Event): void => {
    event.preventDefault();
    event.stopPropagation();
    if (stops.canSet) stops.toggle(node);
  };
  return (
    <circle
      class="break"
      role="button"
      aria-label={`Pause at ${node.text}`}
      aria-pressed={isSet}
      tabindex={0}
      cy={height / 2}
      r={5}
      onClick={toggle}
      onKeyDown={(event) => event.key === "Enter" && toggle(event)}
    />
  );
}

interface NodeProps {
  box: Box;
  explanation: Explanation | undefined;
  /** Those whom the explanation names. */
  replica: Replica;
  stops: Stops | undefined;
  onPick: (line: number, takesKeys: boolean) => void;
}

function Node(props: NodeProps): JSX.Element {
  const { box, explanation, stops, onPick } = props;
  const { node, lines, x, y, width, height } = box;
  const figure = FIGURES[node.figure];
  // A guard and its test are one box, but two nodes of the explanation.
  const holds = explanation?.conditions
    .filter(({ line, text }) => line === node.line && node.text.endsWith(` ${text}`))
    .at(-1)?.holds;
  const plan = explanation?.plans.find((each) => each.node === box.parent && each.pursued);
  const step = (plan?.actions.indexOf(box.role) ?? -1) + 1;
  return (
    <g
      class={`node ${figure}`}
      role="listitem"
      aria-label={node.text}
      aria-current={explanation?.active.some((each) => each.node === node.id) ?? false}
      transform={`translate(${x} ${y})`}
      onClick={({ detail }) => onPick(node.line, detail > 1)}
    >
      <title>{`Line ${node.line}${holds === undefined ? "" : `: ${holds}`}`}</title>
      <rect width={width} height={height} rx={figure === "action" ? 12 : 5} />
      {lines.map((line, row) => {
        const [text, value, isChosen] = wordsOf(line, props);
        return (
          <text class={`${line.kind} ${isChosen ? "chosen" : ""}`} x={PADDING.x} y={rowMiddle(row)}>
            {text}
            {value && <tspan x={width - PADDING.x} text-anchor="end">{` ${value}`}</tspan>}
          </text>
        );
      })}
      {figure === "condition" && holds !== undefined && (
        <circle class={holds ? "holds" : "fails"} cx={width - 1} cy={1} r={4} />
      )}
      {stops && <Stop box={box} stops={stops} />}
      {step > 0 && (
        <g class="step" role="img" aria-label={`Step ${step} of the plan`}>
          <circle r={8} />
          <text text-anchor="middle">{step}</text>
        </g>
      )}
    </g>
  );
}

interface GraphProps extends Omit<NodeProps, "box"> {
  graph: BrainGraph;
}

/** A brain as boxes and arrows, with the nodes that are running lit. */
export function Graph({ graph, ...shared }: GraphProps): JSX.Element {
  const { explanation } = shared;
  // Only an explanation names a planner's goals. They are kept, so that its box holds its size.
  const goals = useMemo(() => new Map<number, string[]>(), [graph]);
  const plans = explanation?.plans ?? [];
  for (const { node } of plans.filter((plan) => !goals.has(plan.node)))
    goals.set(
      node,
      plans.filter((plan) => plan.node === node).map(({ goal }) => goal),
    );
  const arrangement = useMemo(() => arrange(graph, goals), [graph, goals.size]);
  const boxes = [...arrangement.boxes.values()];
  const active = explanation?.active.map(({ node }) => node) ?? [];
  const lit = (box: Box): string => (active.includes(box.node.id) ? "lit" : "");

  const branches = boxes.map((box) => {
    const parent = arrangement.boxes.get(box.parent ?? -1);
    return parent && <path class={`branch ${lit(box)}`} d={branchPath(parent, box)} />;
  });
  const transitions = boxes.flatMap((box) =>
    box.lines.map(({ leadsTo = -1 }, row) => {
      const to = arrangement.boxes.get(leadsTo);
      const isTaken = explanation?.transitions.some(
        (taken) => taken.from === box.node.id && taken.to === leadsTo,
      );
      const look = `transition ${lit(box)} ${isTaken ? "taken" : ""}`;
      return to && <path class={look} d={transitionPath(box, row, to)} />;
    }),
  );
  return (
    <>
      {graph.truncated && <p class="quiet">This brain is too large to draw whole.</p>}
      <Viewport drawing={arrangement} followed={arrangement.boxes.get(active.at(-1) ?? -1)}>
        <marker
          id="tip"
          viewBox="0 0 6 6"
          refX={6}
          refY={3}
          markerWidth={6}
          markerHeight={6}
          orient="auto"
        >
          <path d="M0 0L6 3L0 6z" />
        </marker>
        {branches}
        {transitions}
        {boxes.map((box) => (
          <Node box={box} {...shared} />
        ))}
      </Viewport>
    </>
  );
}
