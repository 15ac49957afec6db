// How options are written as text, on a command line or in the playground.

import type { Syntax } from "../../option-table.js";
import { allOptions } from "../../workflows/options/workflows.js";

export const OPTIONS = allOptions();

const SEPARATOR_NAMES = new Map([
  ["tab", "\t"],
  ["\\t", "\t"],
  ["space", " "],
]);

const whole = (text: string): number | string => (/^\s*\d+\s*$/.test(text) ? Number(text) : text);

/** The readers that refuse nothing. Text that they cannot read stays as it is, for the option's rule to judge. */
export const PLAIN_READERS = {
  number: (text: string) => (text.trim() !== "" && Number.isFinite(Number(text)) ? Number(text) : text),
  whole,
  limit: (text: string) => (text === "all" ? null : whole(text)),
  separator: (text: string) => SEPARATOR_NAMES.get(text) ?? text,
  list: (text: string, earlier: string[] = []) => [...earlier, ...text.split(",")],
} satisfies Partial<Record<Syntax, unknown>>;

export function flagName(option: string): string {
  return OPTIONS[option]?.flagName ?? option.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
}

/** A workflow's options as a command's arguments. Each flag and each value is a word of its own. */
export function asArguments(options: object): string[] {
  return Object.entries(options).flatMap(([option, value]) => {
    const name = flagName(option);
    if (value === undefined) return [];
    if (typeof value === "boolean") return [value ? `--${name}` : `--no-${name}`];
    return textsOf(value, OPTIONS[option]?.syntax).flatMap((text) => [`--${name}`, text]);
  });
}

function textsOf(value: unknown, syntax: Syntax | undefined): string[] {
  if (value instanceof Map) {
    return Array.from(value, ([key, to]) => (syntax === "renames" ? joinRename(key, to) : `${key}=${to}`));
  }
  // A tab would not survive being pasted into a terminal.
  return [syntax === "separator" && value === "\t" ? "tab" : String(value)];
}

/**
 * Splits OLD=NEW at its sign. A label such as <=50K holds the sign too, so a sign that ends a comparison is chosen only
 * if there is no other. A sign after a backslash is never chosen.
 */
export function splitRename(text: string): [from: string, to: string] | undefined {
  const sign = /(?<=[^<>!\\])=/.exec(text) ?? /(?<=[^\\])=/.exec(text);
  if (!sign) return undefined;
  const [from, to] = [text.slice(0, sign.index), text.slice(sign.index + 1)].map((side) => side.replaceAll("\\=", "="));
  return [from, to];
}

/** What `splitRename` takes apart. */
export function joinRename(from: string, to: string): string {
  return [from, to].map((side) => side.replaceAll("=", "\\=")).join("=");
}
