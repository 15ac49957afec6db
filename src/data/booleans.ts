// JSON and Parquet hold true, where pandas writes True, and R and spreadsheets write TRUE.

import type { Label } from "../parameters/shapes.js";

/** Each boolean's spellings. */
export const BOOLEAN_SPELLINGS = [
  ["true", "True", "TRUE"],
  ["false", "False", "FALSE"],
];

/** What an engine may load as each boolean, and PostgreSQL writes for it. Alone, these may mean anything. */
export const BOOLEAN_WORDS = [
  ["t", "T", "y", "Y", "yes", "Yes", "YES", "1"],
  ["f", "F", "n", "N", "no", "No", "NO", "0"],
];

/** As `booleanAmong`, except that a boolean also stands for one of `BOOLEAN_WORDS`, and each of those for a boolean. */
export function synonymAmong(word: string, isKnown: (spelling: string) => boolean): string | undefined {
  const truth = BOOLEAN_SPELLINGS.findIndex((spellings) => spellings.includes(word));
  const synonyms =
    truth < 0 ? BOOLEAN_SPELLINGS[BOOLEAN_WORDS.findIndex((words) => words.includes(word))] : BOOLEAN_WORDS[truth];
  const known = [...(BOOLEAN_SPELLINGS[truth] ?? []), ...(synonyms ?? [])].filter(isKnown);
  return booleanAmong(word, isKnown) ?? (known.length === 1 ? known[0] : undefined);
}

/** If `word` spells a boolean, the one spelling of it that is known. Where several are, they mean different things. */
export function booleanAmong(word: string, isKnown: (spelling: string) => boolean): string | undefined {
  const known = BOOLEAN_SPELLINGS.find((spellings) => spellings.includes(word))?.filter(isKnown);
  return known?.length === 1 ? known[0] : undefined;
}

/** The one known class that spells the same boolean as `label`, as a word or as a boolean, or else `label` itself. */
export function spelledAs(label: Label, isKnown: (label: Label) => boolean): Label {
  const word = String(label);
  const truth = BOOLEAN_SPELLINGS.findIndex((spellings) => spellings.includes(word));
  if (truth < 0) return label;
  return isKnown(truth === 0) ? truth === 0 : (booleanAmong(word, isKnown) ?? label);
}

/**
 * `labels` as a model's classes spell them. Two spellings that come together mean different things, and classes
 * share one type, so where either would be lost all stay as they are.
 */
export function respelled(labels: readonly Label[], isKnown: (label: Label) => boolean): readonly Label[] {
  const spelled = labels.map((label) => spelledAs(label, isKnown));
  const isSound =
    new Set(spelled).size === labels.length && spelled.every((label) => typeof label === typeof spelled[0]);
  return isSound ? spelled : labels;
}
