// What the backend and the page agree on. Ids are strings, since JSON has no 64-bit numbers.

export const WORLD = "wolf-wood";
/** A player's speed, in cells a second. */
export const SPEED = 5;
/** How far a player sees, in steps. */
export const SIGHT = 9;

/** The event `ticket`. It comes on joining, and again before its token expires. */
export interface Ticket {
  id: string;
  token: string;
  gateway: string;
}

/** The event `board`. It comes on joining, and after each change. */
export interface Board {
  gems: { x: number; y: number }[];
  players: { id: string; name: string; gems: number; caught: number }[];
}
