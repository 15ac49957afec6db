// Plain data as JavaScript source. It knows nothing of any one shape.

import type { Index } from "../parameters.js";
import { UNPACK } from "./generated/pieces.js";
import { pack } from "./pack.js";

/** A list of up to this many numbers is written out, so that a small model needs no code to unpack it. */
const SHORT = 16;

/**
 * Statements that declare `name` as a copy of `data`. An object that `data` holds twice is still one object, and
 * properties that are undefined or functions are left out.
 */
export function declare(name: string, data: object, classes: number): string {
  const shared = repeatedIn(data);
  const constants = new Map<string, string>();

  function constant(source: string): string {
    if (!constants.has(source)) constants.set(source, `$${constants.size}`);
    return constants.get(source) as string;
  }

  function literal(value: unknown): string {
    if (typeof value === "string") return quote(value);
    if (typeof value !== "object" || value === null) return String(value);
    // Terms often have equal indexes that are not one object.
    return shared.has(value) || isIndex(value) ? constant(composite(value)) : composite(value);
  }

  function composite(value: object): string {
    if (Array.isArray(value)) {
      if (value.length > SHORT && countsUp(value)) return `[...Array(${value.length}).keys()]`;
      return `[${value.map(literal)}]`;
    }
    if (value instanceof Float64Array && value.length > SHORT) {
      return `${constant(UNPACK)}(${pack(value, classes).map(literal)})`;
    }
    if (ArrayBuffer.isView(value)) {
      const array = value as Float64Array;
      return `new ${array[Symbol.toStringTag]}([${array.join()}])`;
    }
    if (isIndex(value)) {
      const entries = [...value.entries()];
      if (!countsUp(entries.map(([, row]) => row))) return `new Map(${literal(entries)})`;
      return `new Map(${literal(entries.map(([key]) => key))}.map((key,row)=>[key,row]))`;
    }
    // The keys are the library's own. A user's names are only ever values.
    const fields = Object.entries(value).filter(([, field]) => field !== undefined && typeof field !== "function");
    return `{${fields.map(([key, field]) => `${key}:${literal(field)}`)}}`;
  }

  constants.set(literal(data), name);
  return Array.from(constants, ([source, constant]) => `const ${constant}=${source};`).join("\n");
}

/** A string literal with nothing that could end a script element or a line, or steer a terminal. */
function quote(text: string): string {
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(text).replace(/[<\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu, escaped);
}

function countsUp(list: readonly unknown[]): boolean {
  return list.every((item, i) => item === i);
}

function isIndex(value: object): value is Index {
  return "get" in value && "entries" in value;
}

function repeatedIn(data: object): Set<object> {
  const [seen, repeated] = [new Set<object>(), new Set<object>()];
  function visit(value: unknown): void {
    if (typeof value !== "object" || value === null) return;
    if (seen.has(value)) repeated.add(value);
    else if (!ArrayBuffer.isView(value) && !isIndex(value)) Object.values(value).forEach(visit);
    seen.add(value);
  }
  visit(data);
  return repeated;
}
