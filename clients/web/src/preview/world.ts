import { Finder, resolve } from "./files.js";
import type { Given } from "./files.js";

/** Only the fields of a Tiled `.world` file that the preview reads. */
interface TiledWorld {
  maps?: { fileName?: string }[];
  patterns?: { regexp?: string }[];
}

/** The maps of a Tiled world in the order of their levels, by the paths that the server will ask for. */
export async function mapsOfWorld(
  world: Given,
  files: readonly Given[],
): Promise<{ maps: Given[]; missing: string[] }> {
  const { maps = [], patterns = [] } = JSON.parse(await world.file.text()) as TiledWorld;
  const finder = new Finder(files);
  const beside = files
    .flatMap(({ path }) => {
      const name = path.split("/").at(-1) ?? "";
      const isBeside = path === name || path === resolve(world.path, name);
      return isBeside && /\.(tm[xj]|json|xml)$/i.test(name) ? name : [];
    })
    .sort();
  const names = [
    ...maps.map(({ fileName = "" }) => fileName),
    ...patterns.flatMap(({ regexp = "" }) =>
      beside.filter((name) => new RegExp(regexp).test(name)),
    ),
  ];
  for (const name of names) finder.find(resolve(world.path, name));
  return { maps: finder.found, missing: [...finder.missing] };
}

/** As the server names levels: by their files, with the folders of those that would be alike. */
export function levelNames(paths: readonly string[]): string[] {
  const bare = paths.map((path) => path.replace(/\.\w+$/, ""));
  const stems = bare.map((path) => path.split("/").at(-1) ?? "");
  const isAlone = (names: string[], name = ""): boolean =>
    names.filter((each) => each.toLowerCase() === name.toLowerCase()).length === 1;
  return paths.map((path, index) => {
    if (isAlone(stems, stems[index])) return stems[index] ?? path;
    return isAlone(bare, bare[index]) ? (bare[index] ?? path) : path;
  });
}
