// Tokenizer options, as TextNB and the text columns of NaiveBayes check, save and restore them.

import type { TokenOptions } from "../../data/text/tokenizer.js";
import { fail } from "../../errors.js";
import { oneOf, type Rule, wholeNumber } from "../../options.js";
import type { LoadOptions } from "../estimator.js";
import type { Settings } from "../spec.js";

export function tokenRules(): Record<keyof TokenOptions, Rule> {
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
  };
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
