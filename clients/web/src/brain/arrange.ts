import { BrainGraph_Figure as Figure } from "@prowl/client/v1";
import type { BrainGraph, BrainGraph_Arrow, BrainGraph_Node } from "@prowl/client/v1";

import type { Rect } from "../map/point.js";

export const LINE_HEIGHT = 15;
export const PADDING = { x: 10, y: 5 };
const LETTER_WIDTH = 6.7;
const LETTERS_IN_LINE = 28;
export const PICK_LETTERS = 17;
const VALUE_LETTERS: Partial<Record<Line["kind"], number>> = {
  score: 12,
  goal: 10,
  pick: PICK_LETTERS + 1,
};
const GAP = { x: 26, y: 8 };
/** Room for the arrows that loop from a state to its siblings. */
const TRANSITION_GAP = 26;

/** The names of each planner's goals, by its node. */
export type Goals = ReadonlyMap<number, string[]>;

export interface Line {
  /** A score, a goal and a pick leave room for a value, which changes without moving any box. */
  kind: "role" | "title" | "transition" | "score" | "goal" | "pick";
  text: string;
  /** On the first line of a transition, the node that it leads to. */
  leadsTo?: number;
}

export interface Box extends Rect {
  node: BrainGraph_Node;
  lines: Line[];
  parent: number | undefined;
  /** What its parent calls it, such as an option's name. */
  role: string;
}

export interface Arrangement {
  boxes: Map<number, Box>;
  width: number;
  height: number;
}

interface Branch {
  node: BrainGraph_Node;
  role: string;
  lines: Line[];
  width: number;
  height: number;
  children: Branch[];
  /** The height of the children, with all that is under them. */
  spread: number;
}

function wrapped(kind: Line["kind"], text: string): Line[] {
  const pieces = new RegExp(
    `\\S.{0,${LETTERS_IN_LINE - 1}}(?=\\s|$)|\\S{${LETTERS_IN_LINE}}`,
    "gu",
  );
  return (text.match(pieces) ?? []).map((piece) => ({ kind, text: piece }));
}

const roomOf = (branch: Branch): number => Math.max(branch.height, branch.spread);

function treeOf(graph: BrainGraph, goals: Goals, root: BrainGraph_Node): Branch {
  const nodes = new Map(graph.nodes.map((node) => [node.id, node]));
  const arrowsFrom = new Map<number, BrainGraph_Arrow[]>(graph.nodes.map(({ id }) => [id, []]));
  for (const arrow of graph.arrows) arrowsFrom.get(arrow.from)?.push(arrow);

  const grow = (node: BrainGraph_Node, role: string, isOption: boolean): Branch => {
    // Nearly every state has a `do`, so saying so would only crowd the picture.
    const lines = [...wrapped("role", role === "do" ? "" : role), ...wrapped("title", node.text)];
    if (isOption) lines.push({ kind: "score", text: "score" });
    if (node.figure === Figure.ACTION && node.text.startsWith("pick "))
      lines.push({ kind: "pick", text: "would pick" });
    for (const text of goals.get(node.id) ?? []) lines.push({ kind: "goal", text });
    const children: Branch[] = [];
    for (const arrow of arrowsFrom.get(node.id) ?? []) {
      const target = nodes.get(arrow.to);
      if (!target) continue;
      if (arrow.transition) {
        const words = wrapped("transition", `→ ${target.text} ${arrow.text}`);
        lines.push(...words.map((line, row) => (row ? line : { ...line, leadsTo: target.id })));
      } else {
        children.push(
          grow(
            target,
            arrow.text,
            node.figure === Figure.BRANCH && node.text.startsWith("utility"),
          ),
        );
      }
    }
    const letters = lines.reduce(
      (most, { kind, text }) => Math.max(most, text.length + (VALUE_LETTERS[kind] ?? 0)),
      1,
    );
    return {
      node,
      role,
      lines,
      children,
      width: letters * LETTER_WIDTH + 2 * PADDING.x,
      height: lines.length * LINE_HEIGHT + 2 * PADDING.y,
      spread: children.reduce((sum, child) => sum + roomOf(child) + GAP.y, -GAP.y),
    };
  };
  return grow(root, "", false);
}

/** Lays a brain out as a tree from left to right, with each parent level with its children. */
export function arrange(graph: BrainGraph, goals: Goals): Arrangement {
  const boxes = new Map<number, Box>();
  let right = 0;

  const place = (siblings: Branch[], x: number, top: number, parent?: number): void => {
    const loops = siblings.some(({ lines }) => lines.some(({ kind }) => kind === "transition"));
    const widest = Math.max(0, ...siblings.map(({ width }) => width));
    const end = x + widest + (loops ? TRANSITION_GAP : 0);
    for (const branch of siblings) {
      const { node, role, lines, height, children, spread } = branch;
      const room = roomOf(branch);
      const width = loops ? widest : branch.width;
      boxes.set(node.id, {
        node,
        role,
        lines,
        parent,
        x,
        y: top + (room - height) / 2,
        width,
        height,
      });
      right = Math.max(right, end);
      place(children, (loops ? end : x + width) + GAP.x, top + (room - spread) / 2, node.id);
      top += room + GAP.y;
    }
  };

  const roots = graph.nodes.slice(0, 1).map((root) => treeOf(graph, goals, root));
  place(roots, 0, 0);
  return { boxes, width: right, height: Math.max(0, ...roots.map(roomOf)) };
}
