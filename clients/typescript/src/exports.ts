// What the package offers in Node and in browsers alike.

export { Code, ConnectError } from "@connectrpc/connect";

export { type Entity, type Move, type Point, progress } from "./entity.js";
export { type Cell, Grid, type Rect } from "./grid.js";
export type { Key } from "./key.js";
export type { FindPathsOptions, Goal, Path, PathQuery } from "./paths.js";
export { type Changes, Replica } from "./replica.js";
export type { Input, Stepper, StepperOptions } from "./stepper.js";
export type { Area, FollowOptions, Subscription } from "./subscription.js";
