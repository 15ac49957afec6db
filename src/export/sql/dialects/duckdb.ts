import { ASCII_WORD, wordPatterns } from "./characters.js";
import { checkText, type Dialect, quoteName, signed } from "./dialect.js";

function text(value: string): string {
  return `'${checkText(value).replaceAll("'", "''")}'`;
}

/** A cast to an enum is a hash lookup, whereas a map is searched from end to end. */
function positionOf(keys: readonly string[], key: string): string {
  return `(CAST(enum_code(TRY_CAST(${key} AS ENUM(${keys.map(text).join(", ")}))) AS INTEGER) + 1)`;
}

function doubles(values: readonly number[]): string {
  return `CAST('[${values.join(",")}]' AS DOUBLE[])`;
}

const CASED = String.raw`\p{Lu}\p{Ll}\p{Lt}`;
/** What Unicode looks past, to tell whether a letter ends a word. */
const IGNORABLE = String.raw`\p{Mn}\p{Me}\p{Cf}\p{Lm}\p{Sk}'.:·‘’`;
const FINAL_SIGMA = `([${CASED}][${IGNORABLE}]*)Σ([${IGNORABLE}]*(?:[^${CASED}${IGNORABLE}]|$))`;

/** DuckDB lowers one character to one, whatever its neighbours. Unicode makes exceptions of İ and a final Σ. */
function lowered(document: string): string {
  const dotted = `replace(${document}, 'İ', 'i\u0307')`;
  return `lower(regexp_replace(${dotted}, ${text(FINAL_SIGMA)}, '\\1ς\\2', 'g'))`;
}

export const duckdb: Dialect = {
  name: "duckdb",
  title: "DuckDB",
  types: { double: "DOUBLE", text: "VARCHAR", integer: "INTEGER", bigint: "BIGINT", boolean: "BOOLEAN" },
  limits: { columns: Infinity, nameBytes: Infinity },
  throwsOnUnderflow: false,
  // Of two columns with one name, the first is read.
  star: { except: "EXCLUDE", added: "before" },

  identifier: (name, table) => quoteName(name, '"', table),
  foldName: (name) => name.replace(/[A-Z]/g, (letter) => letter.toLowerCase()),
  text,
  // Without an exponent it would be a decimal.
  double: (value) => (Number.isFinite(value) ? signed(value.toExponential()) : `CAST('${value}' AS DOUBLE)`),

  asText: (cell) => `(CAST(${cell} AS VARCHAR) COLLATE "C")`,
  isFractional: (cell) => `regexp_full_match(typeof(${cell}), 'DOUBLE|FLOAT|DECIMAL[(][0-9, ]*[)]')`,
  fractionalValue: (cell) => `TRY_CAST(${cell} AS DOUBLE)`,
  raise: (message, cell) => `CAST(error(${text(message)} || CAST(${cell} AS VARCHAR)) AS DOUBLE)`,

  digest: (value) => `CAST('0x' || substring(md5(${value}), 1, 8) AS BIGINT)`,
  hash: (cells) => `hash(${cells.join(", ")})`,
  sealed: (values, names) => values.map((value, i) => `unnest([${value}]) AS ${names[i]}`).join(",\n  "),

  words(document) {
    const { run, unspaced } = wordPatterns();
    const runs = `regexp_extract_all(${lowered(`nfc_normalize(${document})`)}, '${run}')`;
    const pairs = "list_transform(range(1, greatest(length(run), 2)), lambda i: substring(run, i, 2))";
    const split = `lambda run: CASE WHEN regexp_matches(run, '${unspaced}') THEN ${pairs} ELSE [run] END`;
    return (
      `CASE WHEN strlen(${document}) = length(${document}) THEN regexp_extract_all(lower(${document}), '${ASCII_WORD}') ` +
      `ELSE flatten(list_transform(${runs}, ${split})) END`
    );
  },
  ngrams(words, n) {
    const parts = Array.from({ length: n }, (_, k) => `${words}[i + ${k}]`);
    return `list_transform(range(1, len(${words}) - ${n} + 2), lambda i: ${parts.join(" || ' ' || ")})`;
  },
  without: (words, unwanted) => `list_filter(${words}, lambda word: word NOT IN (${unwanted.map(text).join(", ")}))`,
  concat: (arrays) => `(${arrays.join(" || ")})`,
  distinct: (array) => `list_distinct(${array})`,
  length: (array) => `len(${array})`,

  positionOf,
  positionsOf: (keys, texts) =>
    `list_filter(list_transform(${texts}, lambda word: ${positionOf(keys, "word")}), lambda i: i IS NOT NULL)`,
  valueAt: (values, position) => `list_extract(${doubles(values)}, ${position})`,
  sumAt: (values, positions) => `list_sum(list_select(${doubles(values)}, ${positions}))`,
};
