// What the package offers in Node and in browsers alike.

export { Code, ConnectError } from "@connectrpc/connect";

export { type Entity, type Move, type Point, progress } from "./entity.js";
export {
  file,
  gatherLevels,
  gatherMap,
  type GatherOptions,
  type LevelFile,
  type MapOptions,
  type MapUpload,
} from "./files.js";
export { type Cell, Grid, onOneLevel, type Rect, unpackCell, unpackCells } from "./grid.js";
export type { Place } from "./ground.js";
export * as inputs from "./inputs.js";
export type { Key } from "./key.js";
export type { FindPathsOptions, Goal, Path, PathQuery } from "./paths.js";
export { RenderClock, type RenderClockOptions } from "./render/clock.js";
export type { Pose, Projection } from "./render/leg.js";
export { Motion, type MotionOptions } from "./render/motion.js";
export type { Player, PlayerOptions } from "./render/player.js";
export type { Predictor, Settle } from "./render/predictor.js";
export { type Changes, Replica } from "./replica.js";
export type { Input, Stepper, StepOptions, StepperOptions } from "./stepper.js";
export { type Mover, stepCost } from "./steps.js";
export type { Area, FollowOptions, Subscription } from "./subscription.js";
