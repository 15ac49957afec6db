// The options of a text, as TextNB and the text columns of a table check, save and restore them.

import type { WordOptions } from "../../data/text/options.js";
import type { TokenOptions } from "../../data/text/tokenizer.js";
import { fail, show } from "../../errors.js";
import { flag, oneOf, orNull, type Rule, wholeNumber } from "../../options.js";
import type { LoadOptions } from "../estimator.js";
import type { Settings } from "../spec.js";

/** They choose among the words that were counted, and so change no count. */
export const WORD_LIMITS = ["minCount", "maxFeatures"] as const;

/** The options that are off unless they are given. */
const OPT_IN: readonly string[] = ["stopWords", "legacyWords", "binary", "minCount", "maxFeatures"];

export function wordRules(): Record<keyof WordOptions, Rule> {
  return {
    analyzer: oneOf("word", "char", "char_wb"),
    ngramRange: {
      expected: "[least, most], two whole numbers from 1 to 16",
      accepts: (value) =>
        Array.isArray(value) && value.length === 2 && value.every(wholeNumber(1, 16).accepts) && value[0] <= value[1],
    },
    tokenizer: {
      expected: "a function that is not async",
      accepts: (value) => typeof value === "function" && !value.constructor.name.startsWith("Async"),
    },
    stopWords: orNull({
      expected: "an array of strings",
      accepts: (value) => Array.isArray(value) && Array.from(value).every((word) => typeof word === "string"),
    }),
    legacyWords: flag,
    binary: flag,
    minCount: orNull(wholeNumber(1)),
    maxFeatures: orNull(wholeNumber(1)),
  };
}

/**
 * Checks that the options of a text go together, with those that it has `inherited`. Drops any opt-in option that
 * changes nothing, so that the model merges with one that was never given it, and is saved as that one is.
 */
export function settleWords<Options extends object>(options: Options, inherited: Settings = {}): Options {
  const entries = Object.entries(options)
    .filter(([name, value]) => !OPT_IN.includes(name) || asksForAny(value) || name in inherited)
    // When settings are compared, null would pass for the inherited list.
    .map(([name, value]) => [name, name === "stopWords" ? (value ?? Object.freeze([])) : value]);
  const settings = Object.freeze(Object.fromEntries(entries));
  const { stopWords, analyzer = "word" }: WordOptions = { ...inherited, ...settings };
  if (asksForAny(stopWords) && analyzer !== "word") {
    const problem = `stopWords drops words, but the analyzer ${show(analyzer)} counts characters.`;
    fail("INVALID_OPTION", `${problem} Leave one of the two out.`);
  }
  return settings as Options;
}

function asksForAny(value: unknown): boolean {
  return Array.isArray(value) ? value.length > 0 : Boolean(value);
}

/** A function cannot be saved, so the file only records that there was one. */
export function saveTokenizer(settings: TokenOptions): Settings {
  return { ...settings, tokenizer: settings.tokenizer && "custom" };
}

export function restoreTokenizer(saved: Settings, { tokenizer }: LoadOptions): Settings {
  if (saved.tokenizer === undefined) return saved;
  if (!tokenizer) {
    fail("INVALID_MODEL", "The model has a custom tokenizer. Pass the same function: loadModel(json, { tokenizer }).");
  }
  return { ...saved, tokenizer };
}
