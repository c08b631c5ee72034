import { yamlLanguage } from "@codemirror/lang-yaml";
import type { SyntaxNode } from "@lezer/common";

/** The text of a scalar on one line with no escapes. Any other form is left unread. */
function plainText(source: string, node: SyntaxNode | null | undefined): string | undefined {
  const text = node ? source.slice(node.from, node.to) : "";
  if (node?.name === "QuotedLiteral") return /^["']([^"'\\\n]*)["']$/.exec(text)?.[1];
  return node?.name.endsWith("Literal") && !text.includes("\n") ? text.trim() : undefined;
}

/** The name that a brain's YAML or JSON gives it. Undefined if that cannot be read for sure. */
export function nameIn(source: string): string | undefined {
  const document = yamlLanguage.parser.parse(source).topNode.getChild("Document");
  const top = document?.getChild("BlockMapping") ?? document?.getChild("FlowMapping");
  const pair = top
    ?.getChildren("Pair")
    .find((each) => plainText(source, each.getChild("Key")?.firstChild)?.toLowerCase() === "name");
  let value = pair?.getChild(":")?.nextSibling;
  while (value?.name === "Comment") value = value.nextSibling;
  return plainText(source, value);
}
