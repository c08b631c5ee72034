import { MOST_PIXELS_ACROSS } from "./art.js";
import type { Art } from "./art.js";
import { Finder, resolve } from "./files.js";
import type { Given } from "./files.js";
import { Images } from "./images.js";
import { countedChoices, termFor } from "./rule.js";
import type { Choice } from "./rule.js";
import type { Survey } from "./survey.js";

/** These have only the fields of LDtk's JSON that the preview reads. */
interface Project extends World {
  defs: {
    layers?: {
      identifier: string;
      intGridValues?: { value: number; identifier: string | null }[];
    }[];
  };
  worlds?: World[];
}

interface World {
  identifier?: string;
  levels?: Level[];
}

interface Level {
  identifier: string;
  pxWid: number;
  pxHei: number;
  externalRelPath?: string | null;
  /** From the top down. */
  layerInstances?: Layer[] | null;
}

interface Layer {
  __identifier: string;
  __type: string;
  __gridSize: number;
  __opacity?: number;
  __pxTotalOffsetX?: number;
  __pxTotalOffsetY?: number;
  __tilesetRelPath?: string | null;
  visible?: boolean;
  intGridCsv?: number[];
  gridTiles?: Tile[];
  autoLayerTiles?: Tile[];
  entityInstances?: { __identifier: string }[];
}

interface Tile {
  px: [number, number];
  src: [number, number];
  /** A bit for each axis along which it is flipped. */
  f?: number;
}

function levelsOf(project: Project): Map<string, Level> {
  const { worlds = [] } = project;
  return new Map(
    [project, ...worlds].flatMap((world) => {
      const prefix = world !== project && worlds.length > 1 ? `${world.identifier ?? ""}/` : "";
      return (world.levels ?? []).map((level) => [prefix + level.identifier, level] as const);
    }),
  );
}

/** A value with no name is told by its terrain, which the server names after its layer. */
function valuesOf({ defs }: Project, { __identifier: layer, intGridCsv }: Layer): Choice[] {
  const used = new Set(intGridCsv);
  const values = defs.layers?.find(({ identifier }) => identifier === layer)?.intGridValues ?? [];
  return values
    .filter(({ value }) => used.has(value))
    .map(({ value, identifier }) => ({
      term: identifier ? termFor("name", identifier) : `property:terrain=${layer}_${value}`,
      label: identifier ?? String(value),
      note: layer,
    }));
}

async function artOf(path: string, level: Level, images: Images): Promise<Art | undefined> {
  const scale = Math.min(1, MOST_PIXELS_ACROSS / Math.max(level.pxWid, level.pxHei));
  const canvas = new OffscreenCanvas(
    Math.ceil(level.pxWid * scale),
    Math.ceil(level.pxHei * scale),
  );
  const context = canvas.getContext("2d");
  let art: Art | undefined;
  for (const layer of [...(level.layerInstances ?? [])].reverse()) {
    const { __gridSize: size, __pxTotalOffsetX: left = 0, __pxTotalOffsetY: top = 0 } = layer;
    const tiles = [...(layer.autoLayerTiles ?? []), ...(layer.gridTiles ?? [])];
    const sheet = layer.visible !== false && tiles.length > 0 && layer.__tilesetRelPath;
    const image = sheet && (await images.get(path, sheet));
    if (!image || !context) continue;
    art = { canvas };
    context.imageSmoothingEnabled = false;
    context.globalAlpha = layer.__opacity ?? 1;
    for (const { px, src, f = 0 } of tiles) {
      const [x, y] = [(left + px[0] + size / 2) * scale, (top + px[1] + size / 2) * scale];
      context.setTransform(f & 1 ? -scale : scale, 0, 0, f & 2 ? -scale : scale, x, y);
      context.drawImage(image, ...src, size, size, -size / 2, -size / 2, size, size);
    }
  }
  return art;
}

/** Looks at one level of an LDtk project: the one of that name, or else the first. */
export async function surveyLdtk(
  given: Given,
  files: readonly Given[],
  wanted: string,
): Promise<Partial<Survey>> {
  const project = JSON.parse(await given.file.text()) as Project;
  const levels = levelsOf(project);
  const [first = ""] = levels.keys();
  const name = levels.has(wanted) ? wanted : first;
  const [parts, images] = [new Finder(files), new Images(files)];
  let level = levels.get(name);
  // The server reads every level's file, to follow the references between them.
  for (const [each, { externalRelPath, layerInstances }] of levels) {
    const own =
      !layerInstances && externalRelPath && parts.find(resolve(given.path, externalRelPath));
    if (own && each === name) level = JSON.parse(await own.file.text()) as Level;
  }
  const layers = level?.layerInstances ?? [];
  const values = layers.flatMap((layer) => valuesOf(project, layer));
  const entities = layers.flatMap(({ entityInstances = [] }) => entityInstances);
  const art = level && (await artOf(given.path, level, images));
  return {
    needed: [given, ...parts.found],
    missing: [...parts.missing],
    missingImages: images.missing,
    levels: [...levels.keys()],
    level: name,
    groups: {
      "IntGrid values": [...new Map(values.map((value) => [value.term, value])).values()],
      Layers: layers
        .filter(({ __type }) => __type !== "AutoLayer")
        .map(({ __identifier: label, __type: note }) => ({
          term: termFor("layer", label),
          label,
          note,
        })),
      Entities: countedChoices(
        "objects",
        entities.map(({ __identifier }) => __identifier),
      ),
    },
    art,
  };
}
