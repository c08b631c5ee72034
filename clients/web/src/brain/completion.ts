import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";

import { positionAfter } from "./position.js";
import type { Path } from "./position.js";

/** As much of JSON Schema as the brain's schema uses to say what may be written. */
interface Schema {
  $ref?: string;
  $defs?: Partial<Record<string, Schema>>;
  anyOf?: Schema[];
  description?: string;
  type?: string | string[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  items?: Schema;
  enum?: (string | boolean)[];
  const?: number;
  examples?: string[];
}

/** The content of config/brain.schema.json. The build fills it in. */
declare const BRAIN_SCHEMA: Schema;

/** A schema with all those that it refers to or offers a choice of. */
function formsOf(schema: Schema | undefined): Schema[] {
  if (!schema) return [];
  const referred = BRAIN_SCHEMA.$defs?.[schema.$ref?.replace("#/$defs/", "") ?? ""];
  return [schema, ...[referred, ...(schema.anyOf ?? [])].flatMap(formsOf)];
}

function formsAt(path: Path): Schema[] {
  const inside = (form: Schema, key: string | null): Schema | undefined => {
    if (key === null) return form.items;
    const { properties = {}, additionalProperties: others } = form;
    if (Object.hasOwn(properties, key)) return properties[key];
    return typeof others === "object" ? others : undefined;
  };
  return path.reduce(
    (forms, key) => [...new Set(forms.flatMap((form) => formsOf(inside(form, key))))],
    formsOf(BRAIN_SCHEMA),
  );
}

function scalarsOf(form: Schema): string[] {
  const flags = form.type === "boolean" ? [true, false] : [];
  return [form.enum ?? [], form.const ?? [], form.examples ?? [], flags].flat().map(String);
}

/** Offers the keys and values that the schema allows at the caret. */
export function completeBrain(context: CompletionContext): CompletionResult | null {
  const word = context.matchBefore(/\w*/);
  if (!word || (word.text === "" && !context.explicit)) return null;
  const before = context.state.sliceDoc(0, word.from);
  const isQuoted = before.endsWith('"');
  const position = positionAfter(isQuoted ? before.slice(0, -1) : before);
  if (!position) return null;

  const forms = formsAt(position.path);
  const described = new Map(forms.flatMap(({ properties = {} }) => Object.entries(properties)));
  const infoOf = (key: string): string | undefined =>
    formsOf(described.get(key)).find(({ description }) => description)?.description;
  const scalars = position.takesScalar ? [...new Set(forms.flatMap(scalarsOf))] : [];
  const keys = [...described.keys()].filter(
    (key) => position.takesKey && !position.keys.includes(key) && !key.startsWith("$"),
  );
  const options: Completion[] = [
    ...scalars.map((label) => ({ label, type: "enum", info: infoOf(label) })),
    ...keys.map((key) => ({
      label: `${key}:`,
      apply: isQuoted ? key : `${key}: `,
      type: "property",
      info: infoOf(key),
    })),
  ];
  return { from: word.from, options, validFor: /^\w*$/ };
}
