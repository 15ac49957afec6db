// The options that go to every text column, as settings of a model.

import { fail } from "../errors.js";
import { advice, option } from "../messages.js";
import { wordRules } from "../models/columns/word-settings.js";
import type { Settings } from "../models/spec.js";
import type { Rule } from "../options.js";
import type { Candidates, TextColumnOptions } from "./options.js";

type TextChoices = Candidates<TextColumnOptions>;
type TextOption = keyof TextColumnOptions;

/** The values to try, by the name of a model's setting. */
type TextGrid = Readonly<Record<string, readonly unknown[]>>;

const modelRules = wordRules();

export const textRules: Record<TextOption, Rule> = {
  ngrams: {
    expected: 'a length from 1 to 16, such as 2, or a range of them, such as "1-2"',
    accepts: (value) =>
      (typeof value === "number" || typeof value === "string") && modelRules.ngramRange.accepts(rangeOf(value)),
  },
  analyzer: modelRules.analyzer,
  minCount: modelRules.minCount,
  maxFeatures: modelRules.maxFeatures,
  stopWords: modelRules.stopWords,
};

const TEXT_OPTIONS = Object.keys(textRules) as TextOption[];

/** As `tune` takes them. */
export const textListRules = Object.fromEntries(
  Object.entries(textRules).map(([name, { expected, accepts }]): [string, Rule] => [
    name,
    {
      expected: `${expected}, or an array of those to try`,
      accepts: (value) => accepts(value) || (Array.isArray(value) && value.length > 0 && value.every(accepts)),
    },
  ]),
) as Record<TextOption, Rule>;

function rangeOf(ngrams: number | string): number[] {
  const [, least, most = least] = /^(\d+)(?:-(\d+))?$/.exec(String(ngrams)) ?? [];
  return [Number(least), Number(most)];
}

export function givenTextOptions(options: TextChoices): TextOption[] {
  return TEXT_OPTIONS.filter((name) => options[name] !== undefined);
}

/** One value of `stopWords` is itself an array, so only its rule can tell a value from a list of them. */
function valuesOf<Name extends TextOption>(options: TextChoices, name: Name): TextColumnOptions[Name][] {
  const given = options[name];
  return (given === undefined || textRules[name].accepts(given) ? [given] : given) as TextColumnOptions[Name][];
}

/**
 * Every combination of the options. No limit and no stop words are settings left unset, so that such a model is the
 * same as one that was never asked. Only words can be stop words, so characters then have a grid of their own.
 */
function allGrids(options: TextChoices): TextGrid[] {
  const grid = {
    analyzer: valuesOf(options, "analyzer"),
    ngramRange: valuesOf(options, "ngrams").map((ngrams) => ngrams && rangeOf(ngrams)),
    stopWords: valuesOf(options, "stopWords").map((words) => (words?.length ? words : undefined)),
    minCount: valuesOf(options, "minCount"),
    maxFeatures: valuesOf(options, "maxFeatures").map((most) => most ?? undefined),
  };
  const characters = grid.analyzer.filter((analyzer) => analyzer === "char" || analyzer === "char_wb");
  if (characters.length === 0 || !grid.stopWords.some(Boolean)) return [grid];
  if (characters.length === grid.analyzer.length) {
    const clash = advice`${option("stopWords")} cannot go with ${option("analyzer", characters[0])}`;
    fail("INVALID_OPTION", advice`${clash}, whose terms are not words.`);
  }
  return [
    { ...grid, analyzer: ["word"] },
    { ...grid, analyzer: characters, stopWords: [undefined] },
  ];
}

/** The settings of a model, which takes the first value of a list. Throws for options that clash. */
export function textSettings(options: TextChoices): Settings {
  const firsts = Object.entries(allGrids(options)[0]).map(([setting, [first]]) => [setting, first]);
  return Object.fromEntries(firsts.filter(([, first]) => first !== undefined));
}

/** What to try on a model that has `textSettings`: only the settings that vary. */
export function textGrids(options: TextChoices): TextGrid[] {
  const grids = allGrids(options);
  const varies = (setting: string): boolean => new Set(grids.flatMap((grid) => grid[setting])).size > 1;
  return grids.map((grid) => Object.fromEntries(Object.entries(grid).filter(([setting]) => varies(setting))));
}

/** The options that give a model these settings. */
export function asTextOptions({ ngramRange, ...settings }: Settings): TextColumnOptions {
  const options: Settings = { ...settings, ngrams: ngramRange && [...new Set(ngramRange as number[])].join("-") };
  return Object.fromEntries(givenTextOptions(options).map((name) => [name, options[name]]));
}
