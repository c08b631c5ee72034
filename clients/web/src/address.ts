import { signal } from "@preact/signals";

import type { Shot } from "./map/camera.js";

const fragment = (): URLSearchParams => new URLSearchParams(location.hash.slice(1));
const worldInAddress = (): string | undefined => fragment().get("world") ?? undefined;

/** The world that the URL's fragment names, as in `#world=demo&view=12.5,4,30`. */
export const shownWorld = signal(worldInAddress());
addEventListener("hashchange", () => (shownWorld.value = worldInAddress()));

/** With a tick, the world opens at that moment of its past. */
export function linkTo(world: string, tick?: bigint): string {
  return `#${new URLSearchParams({ world }).toString()}${tick === undefined ? "" : `&tick=${tick}`}`;
}

export function tickInAddress(): number | undefined {
  const text = fragment().get("tick") ?? "";
  return /^\d+$/.test(text) ? Number(text) : undefined;
}

export function levelInAddress(): number {
  const text = fragment().get("level") ?? "";
  return /^\d+$/.test(text) ? Number(text) : 0;
}

export function shotInAddress(): Shot | undefined {
  const [x = NaN, y = NaN, scale = NaN] = fragment().get("view")?.split(",").map(Number) ?? [];
  return Number.isFinite(x + y + scale) && scale > 0 ? { center: { x, y }, scale } : undefined;
}

export function putShotInAddress(world: string, z: number, shot: Shot | undefined): void {
  const numbers =
    shot && [shot.center.x, shot.center.y, shot.scale].map((value) => Number(value.toFixed(2)));
  const address =
    linkTo(world) + (z > 0 ? `&level=${z}` : "") + (numbers ? `&view=${numbers.join(",")}` : "");
  if (world === worldInAddress() && address !== location.hash)
    history.replaceState(null, "", address);
}
