import type { Replica } from "@prowl/client";
import type {
  Explanation,
  Explanation_Claim,
  Explanation_Pick,
  Explanation_Pick_Option,
} from "@prowl/client/v1";

import { titleOfEntity } from "../map/bodies.js";
import { nameOf } from "../map/point.js";

export function optionName({ id, place, cell }: Explanation_Pick_Option, replica: Replica): string {
  if (id !== undefined) return titleOfEntity(id, replica);
  return place || (cell ? `cell ${nameOf(cell)}` : "");
}

/** Undefined if the claim is on a place or a cell. */
export function claimedId({ what }: Explanation_Claim): bigint | undefined {
  const digits = /^entity (\d+)$/.exec(what)?.[1];
  return digits === undefined ? undefined : BigInt(digits);
}

export function claimName(claim: Explanation_Claim, replica: Replica): string {
  const id = claimedId(claim);
  return id === undefined ? claim.what : titleOfEntity(id, replica);
}

/** Of several picks into one variable, the claim is of those that its entity fits. */
function makersOf(claim: Explanation_Claim, picks: Explanation_Pick[]): Explanation_Pick[] {
  const alike = picks.filter(({ text }) => text.startsWith(`${claim.variable} `));
  const fitted = alike.filter(({ options }) =>
    options.some(({ id, score }) => id === claimedId(claim) && score !== undefined),
  );
  return fitted.length > 0 ? fitted : alike;
}

/** What a pick's node has claimed, or else what it would choose if it ran now. */
export function pickedBy(
  node: number,
  { picks, claims }: Explanation,
  replica: Replica,
): { name: string; isClaimed: boolean } | undefined {
  const pick = picks.find((each) => each.node === node);
  if (!pick) return undefined;
  const claim = claims.find((each) => makersOf(each, picks).includes(pick));
  if (claim) return { name: claimName(claim, replica), isClaimed: true };
  const best = pick.options.find(({ chosen }) => chosen);
  return { name: best ? optionName(best, replica) : "nothing", isClaimed: false };
}
