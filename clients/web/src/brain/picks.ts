import type { Explanation, Explanation_Pick_Option } from "@prowl/client/v1";

import { nameOf } from "../map/point.js";

export function optionName({ id, place, cell }: Explanation_Pick_Option): string {
  if (id !== undefined) return `entity ${id}`;
  return place || (cell ? `cell ${nameOf(cell)}` : "");
}

/** What a pick's node has claimed, or else would choose; and whether there is any such thing. */
export function pickedBy(node: number, { picks, claims }: Explanation): [string, boolean] {
  const pick = picks.find((each) => each.node === node);
  if (!pick) return ["", false];
  const claim = claims.find(({ variable }) => pick.text.startsWith(`${variable} `));
  if (claim) return [`${claim.what}, claimed`, true];
  const best = pick.options.find(({ chosen }) => chosen);
  return best ? [optionName(best), true] : ["nothing", false];
}
