// A workbook's XML, as a walk over its elements. Writers choose their own prefixes, so names are given without them.

/// <reference path="./saxen.d.ts" />
import { Parser } from "saxen";

/** As the XML spells them, with any prefix and entities. */
export type Attributes = Readonly<Record<string, string | undefined>>;

interface Visitor {
  open?(name: string, attributes: () => Attributes): void;
  /** `text` is what an element holds, if it holds no other element. */
  close?(name: string, text: string): void;
}

const localName = (name: string): string => name.slice(name.indexOf(":") + 1);

/** Throws a plain Error if the XML is malformed. */
export function walk(xml: string, visitor: Visitor): void {
  let text = "";
  new Parser()
    .on("openTag", (name, attributes) => {
      text = "";
      visitor.open?.(localName(name), attributes);
    })
    .on("text", (part) => (text += withoutEntities(part)))
    .on("cdata", (part) => (text += part))
    .on("closeTag", (name) => visitor.close?.(localName(name), text))
    .parse(xml);
}

/** The attributes of each element of one name, decoded and without prefixes. `section` is an element that they must be in. */
export function elementsOf(xml: string, wanted: string, section?: string): Attributes[] {
  const found: Attributes[] = [];
  let isInside = section === undefined;
  walk(xml, {
    open(name, attributes) {
      if (name === section) isInside = true;
      if (name !== wanted || !isInside) return;
      const entries = Object.entries(attributes()).map(([key, value = ""]) => [localName(key), withoutEntities(value)]);
      found.push(Object.fromEntries(entries));
    },
    close(name) {
      if (name === section) isInside = false;
    },
  });
  return found;
}

const ENTITIES: Readonly<Record<string, string>> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

/** The parser's own decoder cuts a character to 16 bits, which would turn an emoji into another character. */
function withoutEntities(text: string): string {
  if (!text.includes("&")) return text;
  return text.replace(/&(?:(amp|lt|gt|quot|apos)|#(\d+|x[\da-fA-F]+));/g, (_, name, code) =>
    name ? ENTITIES[name] : String.fromCodePoint(Number(`0${code}`)),
  );
}
