/**
 * A part of a Tiled file, in the shape of its JSON: a map, a tileset, a template, or anything in
 * one. It has only the fields that the preview reads.
 */
export interface Part {
  name?: string;
  /** For a layer, its kind. For a tile or an object, its class. */
  type?: string;
  class?: string;
  properties?: { name: string; value?: unknown }[];
  x?: number;
  y?: number;
  width?: number;
  height?: number;

  orientation?: string;
  staggeraxis?: string;
  staggerindex?: string;
  hexsidelength?: number;
  tilewidth?: number;
  tileheight?: number;
  tilesets?: Part[];
  layers?: Part[];

  firstgid?: number;
  source?: string;
  image?: string;
  transparentcolor?: string;
  margin?: number;
  spacing?: number;
  tileoffset?: Part;
  objectalignment?: string;
  tiles?: Part[];
  id?: number;
  objectgroup?: Part;

  visible?: boolean;
  opacity?: number;
  offsetx?: number;
  offsety?: number;
  encoding?: string;
  compression?: string;
  data?: string | number[];
  chunks?: Part[];
  objects?: Part[];

  gid?: number;
  rotation?: number;
  template?: string;
  object?: Part;
  tileset?: Part;
}

const NUMBERS =
  /^(x|y|(tile)?(width|height)|hexsidelength|(first)?gid|id|margin|spacing|opacity|offset[xy]|rotation)$/;
const LAYER_TYPES: Partial<Record<string, string>> = {
  layer: "tilelayer",
  objectgroup: "objectgroup",
  imagelayer: "imagelayer",
  group: "group",
};

const childrenOf = (element: Element | undefined, tag: string): Element[] =>
  [...(element?.children ?? [])].filter(({ tagName }) => tagName === tag);

function attributesOf(element: Element): Part {
  const read = ({ name, value }: Attr): [string, unknown] => {
    if (name === "visible") return [name, value !== "0"];
    return [name, NUMBERS.test(name) ? Number(value) : value];
  };
  return Object.fromEntries(Array.from(element.attributes, read));
}

function tilesIn(element: Element, encoding: string | undefined): string | number[] {
  if (encoding === "base64") return element.textContent;
  if (encoding === "csv") return element.textContent.split(",").map(Number);
  return childrenOf(element, "tile").map((tile) => Number(tile.getAttribute("gid")));
}

function dataOf(data: Element): Part {
  const { encoding, compression } = attributesOf(data);
  const chunks = childrenOf(data, "chunk").map((chunk) => ({
    ...attributesOf(chunk),
    data: tilesIn(chunk, encoding),
  }));
  return chunks.length > 0
    ? { compression, chunks }
    : { compression, data: tilesIn(data, encoding) };
}

function partOf(element: Element): Part {
  const all = (tag: string): Part[] => childrenOf(element, tag).map(partOf);
  const [[image], [data], [properties]] = ["image", "data", "properties"].map((tag) =>
    childrenOf(element, tag),
  ) as [Element[], Element[], Element[]];
  const layers = [...element.children].flatMap((child) => {
    const type = LAYER_TYPES[child.tagName];
    return type ? { ...partOf(child), type } : [];
  });
  const [tilesets, objects] = [all("tileset"), all("object")];
  return {
    ...attributesOf(element),
    ...(data && dataOf(data)),
    image: image?.getAttribute("source") ?? undefined,
    transparentcolor: image?.getAttribute("trans") ?? undefined,
    properties: childrenOf(properties, "property").map((property) => ({
      name: property.getAttribute("name") ?? "",
      value: property.getAttribute("value"),
    })),
    tileoffset: all("tileoffset")[0],
    tiles: all("tile"),
    tilesets,
    tileset: tilesets[0],
    layers,
    objectgroup: layers[0],
    objects,
    object: objects[0],
  };
}

/** Reads XML or JSON. It checks nothing, since the server says what is wrong with a map. */
export function readDocument(text: string): Part {
  if (!text.trimStart().startsWith("<")) return JSON.parse(text) as Part;
  const document = new DOMParser().parseFromString(text, "application/xml");
  if (document.querySelector("parsererror")) throw new SyntaxError("it is not well-formed XML");
  return partOf(document.documentElement);
}
