// The options that go to every text column, as settings of a model.

import { fail } from "../errors.js";
import { advice, option } from "../messages.js";
import type { Settings } from "../models/spec.js";
import { namesIn } from "../option-table.js";
import { type CandidateOptions, ngramRange, TEXT_OPTIONS, type TextColumnOptions } from "./options/models.js";

type TextOption = keyof TextColumnOptions;

/** The values to try, by the name of a model's setting. */
type TextGrid = Readonly<Record<string, readonly unknown[]>>;

export function givenTextOptions(options: CandidateOptions): TextOption[] {
  return namesIn(TEXT_OPTIONS).filter((name) => options[name] !== undefined);
}

/** One value of `stopWords` is itself an array, so only its rule can tell a value from a list of them. */
function valuesOf<Name extends TextOption>(options: CandidateOptions, name: Name): TextColumnOptions[Name][] {
  const given = options[name];
  return (given === undefined || TEXT_OPTIONS[name].accepts(given) ? [given] : given) as TextColumnOptions[Name][];
}

/**
 * Every combination of the options. No limit and no stop words are settings left unset, so that such a model is the
 * same as one that was never asked. Only words can be stop words, so characters then have a grid of their own.
 */
function allGrids(options: CandidateOptions): TextGrid[] {
  const grid = {
    analyzer: valuesOf(options, "analyzer"),
    ngramRange: valuesOf(options, "ngrams").map((ngrams) => ngrams && ngramRange(ngrams)),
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
export function textSettings(options: CandidateOptions): Settings {
  const firsts = Object.entries(allGrids(options)[0]).map(([setting, [first]]) => [setting, first]);
  return Object.fromEntries(firsts.filter(([, first]) => first !== undefined));
}

/** What to try on a model that has `textSettings`: only the settings that vary. */
export function textGrids(options: CandidateOptions): TextGrid[] {
  const grids = allGrids(options);
  const varies = (setting: string): boolean => new Set(grids.flatMap((grid) => grid[setting])).size > 1;
  return grids.map((grid) => Object.fromEntries(Object.entries(grid).filter(([setting]) => varies(setting))));
}

/** The options that give a model these settings. */
export function asTextOptions({ ngramRange, ...settings }: Settings): TextColumnOptions {
  const options: Settings = { ...settings, ngrams: ngramRange && [...new Set(ngramRange as number[])].join("-") };
  return Object.fromEntries(givenTextOptions(options).map((name) => [name, options[name]]));
}
