// Questions about a map whose answer is not a path.

import type { MessageInitShape } from "@bufbuild/protobuf";
import {
  type CallOptions,
  type Client as ServiceClient,
  Code,
  ConnectError,
} from "@connectrpc/connect";

import type * as v1 from "./gen/v1.js";
import { type Cell, onOneLevel, type Rect, unpackCells, unpackRect } from "./grid.js";

type Paths = ServiceClient<typeof v1.PathService>;

/** Something that the map's author named. */
export class Place {
  readonly name: string;
  /** Its class in the map editor, if any. */
  readonly type: string;
  readonly kind: v1.PlaceKind;
  /** A point's cell, a route's waypoints, or a region's most central cell. */
  readonly points: Cell[];
  readonly area: Rect[];
  /** Its custom properties, by name. */
  readonly properties: ReadonlyMap<string, string>;

  constructor({ name, type, kind, points, area, properties }: v1.Place) {
    this.name = name;
    this.type = type;
    this.kind = kind;
    this.points = unpackCells(points);
    this.area = area.map(unpackRect);
    this.properties = new Map(properties.map(({ name, value }) => [name, value]));
  }

  covers(cell: Cell): boolean {
    const { x, y } = cell;
    return this.area.some(
      (r) => onOneLevel(r, cell) && x >= r.x && x < r.x + r.width && y >= r.y && y < r.y + r.height,
    );
  }
}

export async function places(
  worlds: ServiceClient<typeof v1.WorldService>,
  worldId: string,
  options?: CallOptions,
): Promise<Place[]> {
  const found = [];
  let pageToken = "";
  do {
    const page = await worlds.listPlaces({ worldId, pageToken }, options);
    found.push(...page.places.map((place) => new Place(place)));
    pageToken = page.nextPageToken;
  } while (pageToken !== "");
  return found;
}

export async function sees(
  paths: Paths,
  worldId: string,
  from: Cell,
  to: Cell,
  options?: CallOptions,
): Promise<boolean> {
  const kind = { case: "lineOfSight", value: { from, to } } as const;
  return (await ask(paths, worldId, { kind }, options)).value === true;
}

export async function fieldOfView(
  paths: Paths,
  worldId: string,
  from: Cell,
  range: number,
  options?: CallOptions,
): Promise<Cell[]> {
  const kind = { case: "fieldOfView", value: { from, range } } as const;
  const result = await ask(paths, worldId, { kind }, options);
  return result.case === "fieldOfView" ? unpackCells(result.value) : [];
}

async function ask(
  paths: Paths,
  worldId: string,
  query: MessageInitShape<typeof v1.GridQuerySchema>,
  options?: CallOptions,
): Promise<v1.GridResult["result"]> {
  const { results } = await paths.queryGrid({ worldId, queries: [query] }, options);
  const result = results[0]?.result;
  if (!result) throw new ConnectError("the server did not answer the query", Code.Internal);
  if (result.case === "error") throw new ConnectError(result.value.message, result.value.code);
  return result;
}
