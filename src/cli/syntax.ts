// Reads the value of a flag from its text.

import { InvalidArgumentError } from "commander";
import { probability as probabilityRule } from "../models/decision.js";
import { probabilities } from "../models/priors.js";
import type { Entry, Syntax } from "../option-table.js";
import { sum } from "../validation/metrics/metrics.js";
import { GIVEN_TYPES } from "../workflows/options/columns.js";
import { PLAIN_READERS, splitRename } from "./shared/words.js";
import { stopWordFiles } from "./stop-words.js";

function refuse(expected: string): never {
  throw new InvalidArgumentError(`Give ${expected}.`);
}

function size(text: string): number {
  const [, amount, unit] =
    /^(\d+(?:\.\d+)?)\s*([kmg]?)(?:(?<=[kmg])i?b)?$/i.exec(text) ?? refuse("a size, such as 500MB");
  return Number(amount) * 1024 ** (1 + "kmg".indexOf(unit.toLowerCase() || "m"));
}

function types(text: string, earlier?: ReadonlyMap<string, string>): Map<string, string> {
  const at = text.lastIndexOf("=");
  const type = text.slice(at + 1);
  if (at < 1 || !GIVEN_TYPES.includes(type)) refuse(`COLUMN=TYPE, with one of ${GIVEN_TYPES.join(", ")}`);
  return new Map(earlier).set(text.slice(0, at), type);
}

function renames(text: string, earlier: ReadonlyMap<string, string> = new Map()): Map<string, string> {
  const [from, to] = splitRename(text) ?? refuse("OLD=NEW");
  if ((earlier.get(from) ?? to) !== to) refuse("each label one new name");
  return new Map(earlier).set(from, to);
}

function probability(text: string): number {
  return text.trim() !== "" && probabilityRule.accepts(Number(text))
    ? Number(text)
    : refuse("a probability from 0 to 1");
}

/** A label may hold commas and signs, so only a sign, a number and a comma together end one. */
function byLabel(text: string, expected: string): [label: string, probability: number][] {
  const entries = [...text.matchAll(/(.+?)=\s*([-+\d.e]+%?)\s*(?:,|$)/gisy)];
  if (entries.length === 0 || entries.map(([entry]) => entry).join("") !== text) refuse(expected);
  return entries.map(([, label, value]) => [label, probability(value)]);
}

function priors(text: string): "uniform" | Map<string, number> {
  if (text === "uniform") return text;
  const entries = byLabel(text, "uniform, or each class's prior, such as A=0.3,B=0.7");
  const given = new Map(entries);
  if (given.size < entries.length) refuse("each class one prior");
  const values = [...given.values()];
  return probabilities.accepts(values) ? given : refuse(`priors that sum to 1, not ${Number(sum(values).toFixed(6))}`);
}

/** The label is all that comes before the last sign, as in `<=1,000=0.4`, unless it holds a class's probability too. */
function threshold(text: string, earlier: unknown): Map<string, number> {
  const [, label, value] = /^(.+)=\s*([-+\d.e]+%?)\s*,?$/is.exec(text) ?? refuse("LABEL=P, such as spam=0.9");
  if (earlier instanceof Map || /[^<>]=\s*0?\.\d+\s*,/.test(label)) refuse("only one class a threshold");
  return new Map([[label, probability(value)]]);
}

/** `earlier` is the value so far, if the flag has been given before. */
const READERS: Record<Syntax, (text: string, earlier: never) => unknown> = {
  ...PLAIN_READERS,
  repeated: (text, earlier: string[] = []) => [...earlier, text],
  file: (text, earlier) => (earlier ? refuse("one file. Only tune compares several") : [text]),
  size,
  types,
  renames,
  priors,
  threshold,
};

/** The value of an option once its flag has been given this text. Refuses what the option's rule does not accept. */
export function readValue({ each, syntax, accepts, expected }: Entry, text: string, earlier?: unknown): unknown {
  if (each) {
    const texts = syntax === "file" ? stopWordFiles(text) : text.split(",").map((part) => part.trim());
    return [...((earlier ?? []) as unknown[]), ...texts.flatMap((part) => readValue(each, part))];
  }
  const value = syntax ? READERS[syntax](text, earlier as never) : text;
  // A word needs no quotes on a command line.
  return accepts(value) ? value : refuse(expected.replace(/"([\w-]+)"/g, "$1"));
}
