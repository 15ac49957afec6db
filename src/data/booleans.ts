// JSON and Parquet hold true, where pandas writes True, and R and spreadsheets write TRUE.

/** Each boolean's spellings. */
export const BOOLEAN_SPELLINGS = [
  ["true", "True", "TRUE"],
  ["false", "False", "FALSE"],
];

/** If `word` spells a boolean, the one spelling of it that is known. Where several are, they mean different things. */
export function booleanAmong(word: string, isKnown: (spelling: string) => boolean): string | undefined {
  const known = BOOLEAN_SPELLINGS.find((spellings) => spellings.includes(word))?.filter(isKnown);
  return known?.length === 1 ? known[0] : undefined;
}
