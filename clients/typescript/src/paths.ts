import { create, type MessageInitShape } from "@bufbuild/protobuf";
import {
  type CallOptions,
  type Client as ServiceClient,
  Code,
  ConnectError,
} from "@connectrpc/connect";

import { checkEncodable } from "./encodable.js";
import * as v1 from "./gen/v1.js";
import { type Cell, type Rect, unpackCells } from "./grid.js";

/** A cell, or a target with the options of the API's `Goal`. */
export type Goal =
  | Cell
  | (({ cell: Cell } | { rect: Rect } | { place: string } | { entityId: bigint }) & {
      range?: number;
      lineOfSight?: boolean;
    });

type PlainQuery = Exclude<MessageInitShape<typeof v1.PathQuerySchema>, v1.PathQuery>;

/** The API's `PathQuery`, with goals that are short to write. */
export interface PathQuery extends Omit<PlainQuery, "start" | "goals"> {
  start: Cell;
  goals?: readonly Goal[];
}

/** The API's `Path`, with its cells as points. */
export interface Path extends Omit<v1.Path, "cells" | "$typeName" | "$unknown"> {
  /** Whether it reaches a goal. If not, `status` says why. */
  found: boolean;
  /** Start first. Empty unless it is found or partial. */
  cells: Cell[];
  /** The revision of the grid that it holds for. */
  revision: bigint;
}

export interface FindPathsOptions extends CallOptions {
  /** The most queries in one message. The default is 64, which a player's token allows. */
  batchSize?: number;
}

type Paths = ServiceClient<typeof v1.PathService>;

export async function findPath(
  paths: Paths,
  worldId: string,
  query: PathQuery,
  options?: CallOptions,
): Promise<Path> {
  const { path, revision } = await paths.findPath({ worldId, query: packQuery(query) }, options);
  return unpackPath(path ?? create(v1.PathSchema), revision);
}

export async function findPaths(
  paths: Paths,
  worldId: string,
  queries: readonly PathQuery[],
  { batchSize = 64, ...options }: FindPathsOptions,
): Promise<(Path | ConnectError)[]> {
  if (!Number.isInteger(batchSize) || batchSize < 1) {
    throw new ConnectError(
      `batchSize is ${batchSize}, but must be a whole number from 1`,
      Code.InvalidArgument,
    );
  }
  const packed = queries.map(packOrRefuse);
  const sendable = packed.filter(
    (query): query is v1.PathQuery => !(query instanceof ConnectError),
  );
  const answers: (Path | ConnectError)[] = [];
  if (sendable.length > 0) {
    for await (const { results, revision } of paths.streamPaths(
      batches(worldId, sendable, batchSize),
      options,
    )) {
      for (const result of results) answers.push(unpackResult(result, revision));
    }
  }
  let next = 0;
  return packed.map((query) =>
    query instanceof ConnectError ? query : (answers[next++] ?? unanswered()),
  );
}

// eslint-disable-next-line @typescript-eslint/require-await -- a stream takes only async iterables
async function* batches(worldId: string, queries: v1.PathQuery[], size: number) {
  for (let first = 0; first < queries.length; first += size) {
    yield { worldId, queries: queries.slice(first, first + size) };
  }
}

function packQuery(query: PathQuery): v1.PathQuery {
  const packed = create(v1.PathQuerySchema, { ...query, goals: query.goals?.map(packGoal) });
  checkEncodable(v1.PathQuerySchema, packed);
  return packed;
}

function packOrRefuse(query: PathQuery): v1.PathQuery | ConnectError {
  try {
    return packQuery(query);
  } catch (error) {
    return ConnectError.from(error, Code.InvalidArgument);
  }
}

function packGoal(goal: Goal): MessageInitShape<typeof v1.GoalSchema> {
  if ("x" in goal) return { target: { case: "cell", value: goal } };
  const options = { range: goal.range, lineOfSight: goal.lineOfSight };
  if ("cell" in goal) return { ...options, target: { case: "cell", value: goal.cell } };
  if ("rect" in goal) return { ...options, target: { case: "rect", value: goal.rect } };
  if ("place" in goal) return { ...options, target: { case: "place", value: goal.place } };
  return { ...options, target: { case: "entityId", value: goal.entityId } };
}

function unpackResult({ result }: v1.PathResult, revision: bigint): Path | ConnectError {
  if (result.case === "path") return unpackPath(result.value, revision);
  return result.value ? new ConnectError(result.value.message, result.value.code) : unanswered();
}

function unpackPath(path: v1.Path, revision: bigint): Path {
  const found = path.status === v1.PathStatus.FOUND;
  return { ...path, found, cells: unpackCells(path.cells), revision };
}

function unanswered(): ConnectError {
  return new ConnectError("the server did not answer this query", Code.Internal);
}
