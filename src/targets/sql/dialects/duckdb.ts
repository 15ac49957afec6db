import { groupsOf } from "../../../data/take.js";
import { ASCII_WORD, runSearch, wordPatterns } from "./characters.js";
import { checkText, type Dialect, quoteName, signed } from "./dialect.js";

function text(value: string): string {
  return `'${checkText(value).replaceAll("'", "''")}'`;
}

function asText(cell: string): string {
  return `(CAST(${cell} AS VARCHAR) COLLATE "C")`;
}

/** So few keys are searched from end to end. */
const FEW_KEYS = 64;

/**
 * DuckDB searches a map from end to end, and a cast to an enum writes out every key for each miss. Each read of a
 * constant list also costs time by its length. So a short list is bisected for a bucket, which is one text of the form
 * `,key:position,key:position`. Keys are in hexadecimal, where none can hold those marks.
 */
function positionOf(keys: readonly string[], key: string): string {
  if (keys.length <= FEW_KEYS) return `list_position([${keys.map(text).join(", ")}], ${key})`;
  const entries = keys.map((known, i) => ({ known: hex(known), position: i + 1 }));
  entries.sort((a, b) => (a.known < b.known ? -1 : 1));
  const buckets = groupsOf(entries, Math.max(FEW_KEYS / 2, Math.ceil(Math.sqrt(keys.length) / 4)));
  const firsts = buckets.map(([{ known }]) => `'${known}'`).join(", ");
  const texts = buckets.map((bucket) => `'${bucket.map(({ known, position }) => `,${known}:${position}`).join("")}'`);

  const depth = Math.ceil(Math.log2(buckets.length));
  const strides = Array.from({ length: depth }, (_, level) => 2 ** (depth - 1 - level)).join(", ");
  const step = `CASE WHEN list_extract([${firsts}], low + stride) <= ${asText("sought")} THEN low + stride ELSE low END`;
  const bucket = `list_extract([${texts.join(", ")}], list_reduce([${strides}], lambda low, stride: ${step}, 1))`;
  const found = `split_part(split_part(${bucket}, ',' || sought || ':', 2), ',', 1)`;
  return `TRY_CAST(list_transform([hex(${key})], lambda sought: ${found})[1] AS INTEGER)`;
}

function hex(value: string): string {
  const digits = Array.from(new TextEncoder().encode(checkText(value)), (byte) => byte.toString(16).padStart(2, "0"));
  return digits.join("").toUpperCase();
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

  asText,
  isFractional: (cell) => `regexp_full_match(typeof(${cell}), 'DOUBLE|FLOAT|DECIMAL[(][0-9, ]*[)]')`,
  fractionalValue: (cell) => `TRY_CAST(${cell} AS DOUBLE)`,
  // The text of a timestamp with a zone drops the seconds of an offset, which zones had a century ago.
  dateText: (cell) =>
    `(CASE WHEN typeof(${cell}) = 'TIMESTAMP WITH TIME ZONE' ` +
    `THEN CAST(make_timestamp(epoch_us(TRY_CAST(${cell} AS TIMESTAMPTZ))) AS VARCHAR) ELSE CAST(${cell} AS VARCHAR) END)`,
  milliseconds: (value) => `floor(epoch_us(CAST(${value} AS TIMESTAMPTZ)) / 1000)`,
  matches: (value, pattern) => `regexp_matches(${value}, ${text(pattern)})`,
  raise: (message, cell) => `CAST(error(${text(message)} || CAST(${cell} AS VARCHAR)) AS DOUBLE)`,

  digest: (value) => `CAST('0x' || substring(md5(${value}), 1, 8) AS BIGINT)`,
  hash: (cells) => `hash(${cells.join(", ")})`,
  sealed: (values, names) => values.map((value, i) => `unnest([${value}]) AS ${names[i]}`).join(",\n  "),

  words(document, legacy) {
    const { run, unspaced } = wordPatterns();
    const [normal, pattern] = runSearch(lowered(`nfc_normalize(${document})`), run, legacy);
    const runs = `regexp_extract_all(${normal}, '${pattern}')`;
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
