import { BrainGraph_Figure as Figure } from "@prowl/client/v1";
import type { BrainGraph, Explanation } from "@prowl/client/v1";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

import { arrange, LINE_HEIGHT, PADDING } from "./arrange.js";
import type { Box } from "./arrange.js";

const MARGIN = 14;
/** The graph shrinks to fit, but no further than this. Then it scrolls. */
const SMALLEST = 0.78;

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

interface NodeProps {
  box: Box;
  active: boolean;
  holds: boolean | undefined;
  onPick: (line: number) => void;
}

function Node({ box, active, holds, onPick }: NodeProps): JSX.Element {
  const { node, lines, x, y, width, height } = box;
  const figure = FIGURES[node.figure];
  return (
    <g
      class={`node ${figure}`}
      role="listitem"
      aria-label={node.text}
      aria-current={active}
      transform={`translate(${x} ${y})`}
      onClick={() => {
        onPick(node.line);
      }}
    >
      <title>{`Line ${node.line}${holds === undefined ? "" : `: ${holds}`}`}</title>
      <rect width={width} height={height} rx={figure === "action" ? 12 : 5} />
      {lines.map((line, row) => (
        <text class={line.kind} x={PADDING.x} y={rowMiddle(row)}>
          {line.text}
        </text>
      ))}
      {figure === "condition" && holds !== undefined && (
        <circle class={holds ? "holds" : "fails"} cx={width - 1} cy={1} r={4} />
      )}
    </g>
  );
}

interface GraphProps {
  graph: BrainGraph;
  explanation: Explanation | undefined;
  onPick: (line: number) => void;
}

/** A brain as boxes and arrows, with the nodes that are running lit. */
export function Graph({ graph, explanation, onPick }: GraphProps): JSX.Element {
  const arrangement = useMemo(() => arrange(graph), [graph]);
  const boxes = [...arrangement.boxes.values()];
  const active = new Set(explanation?.active.map(({ node }) => node));
  // A guard and its test are one box, but two nodes of the explanation.
  const holds = ({ node }: Box): boolean | undefined =>
    explanation?.conditions.find(
      ({ line, text }) => line === node.line && node.text.endsWith(` ${text}`),
    )?.holds;
  const width = arrangement.width + 2 * MARGIN;
  const height = arrangement.height + 2 * MARGIN;
  const lit = (box: Box): string => (active.has(box.node.id) ? "lit" : "");

  const branches = boxes.map((box) => {
    const parent = arrangement.boxes.get(box.parent ?? -1);
    return parent && <path class={`branch ${lit(box)}`} d={branchPath(parent, box)} />;
  });
  const transitions = boxes.flatMap((box) =>
    box.lines.map(({ leadsTo = -1 }, row) => {
      const to = arrangement.boxes.get(leadsTo);
      return to && <path class={`transition ${lit(box)}`} d={transitionPath(box, row, to)} />;
    }),
  );
  return (
    <div class="graph">
      <svg
        role="list"
        aria-label="Brain graph"
        viewBox={`${-MARGIN} ${-MARGIN} ${width} ${height}`}
        style={{
          maxWidth: width * 1.1,
          maxHeight: height * 1.1,
          minWidth: width * SMALLEST,
          minHeight: height * SMALLEST,
        }}
      >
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
          <Node box={box} active={active.has(box.node.id)} holds={holds(box)} onPick={onPick} />
        ))}
      </svg>
      {graph.truncated && <p class="quiet">This brain is too large to draw whole.</p>}
    </div>
  );
}
