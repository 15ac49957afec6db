// Lists are mapped by comprehensions, since no one spelling of a lambda suits both DuckDB 1.2 and 2.

import { groupsOf } from "../../../data/take.js";
import { ASCII_WORD, respelt, spelt, WIDE_BLANKS, wordPatterns } from "./characters.js";
import { checkText, type Dialect, hex, quoteName, signed } from "./dialect.js";
import { search } from "./search.js";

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
 * constant list also costs time by its length. So a search finds a bucket, which is one text of the form
 * `,key:position,key:position`. Keys are in hexadecimal, where none can hold those marks.
 */
function positionOf(keys: readonly string[], key: string): string {
  if (keys.length <= FEW_KEYS) return `list_position([${keys.map(text).join(", ")}], ${key})`;
  const entries = keys.map((known, i) => ({ known: hex(known), position: i + 1 }));
  entries.sort((a, b) => (a.known < b.known ? -1 : 1));
  const buckets = groupsOf(entries, Math.max(FEW_KEYS / 2, Math.ceil(Math.sqrt(keys.length) / 4)));
  const bucket = search(
    buckets.map((some) => ({
      upTo: `${asText("sought")} <= '${some[some.length - 1].known}'`,
      result: `'${some.map(({ known, position }) => `,${known}:${position}`).join("")}'`,
    })),
  );
  const found = `split_part(split_part(${bucket}, ',' || sought || ':', 2), ',', 1)`;
  return `TRY_CAST([${found} FOR sought IN [hex(${key})]][1] AS INTEGER)`;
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

const BLANK = String.raw`[\s\v${WIDE_BLANKS}]`;
const TYPES = {
  fractional: "DOUBLE|FLOAT|DECIMAL[(][0-9, ]*[)]",
  single: "FLOAT",
  written: "VARCHAR|TIME|INTERVAL|ENUM.*",
};

export const duckdb: Dialect = {
  name: "duckdb",
  title: "DuckDB",
  types: { double: "DOUBLE", text: "VARCHAR", integer: "INTEGER", bigint: "BIGINT", boolean: "BOOLEAN" },
  limits: { columns: Infinity, nameBytes: Infinity },
  throwsOnUnderflow: false,
  // Of two columns with one name, the first is read.
  star: { added: "before", carry: (table) => `${table}.*`, unpack: (steps) => `* EXCLUDE (${steps.join(", ")})` },
  composes: true,

  identifier: (name, table) => quoteName(name, '"', table),
  foldName: (name) => name.replace(/[A-Z]/g, (letter) => letter.toLowerCase()),
  text,
  // Without an exponent it would be a decimal.
  double: (value) => (Number.isFinite(value) ? signed(value.toExponential()) : `CAST('${value}' AS DOUBLE)`),

  asText,
  tidy: (value) => `nfc_normalize(regexp_replace(${value}, '^${BLANK}+|${BLANK}+$', '', 'g'))`,
  hasType: (cell, kind) => `regexp_full_match(typeof(${cell}), '${TYPES[kind]}')`,
  // The text of a timestamp with a zone drops the seconds of an offset, which zones had a century ago.
  dateText: (cell) =>
    `(CASE WHEN typeof(${cell}) = 'TIMESTAMP WITH TIME ZONE' ` +
    `THEN CAST(make_timestamp(epoch_us(TRY_CAST(${cell} AS TIMESTAMPTZ))) AS VARCHAR) ELSE CAST(${cell} AS VARCHAR) END)`,
  milliseconds: (value) => `floor(epoch_us(CAST(${value} AS TIMESTAMPTZ)) / 1000)`,
  matches: (value, pattern) => `regexp_matches(${value}, ${text(pattern)})`,
  extract: (value, pattern, group) => `NULLIF(regexp_extract(${value}, ${text(pattern)}, ${group}), '')`,
  remove: (value, pattern) => `regexp_replace(${value}, ${text(pattern)}, '', 'g')`,
  raise: (message, cell) => `CAST(error(${text(message)} || CAST(${cell} AS VARCHAR)) AS DOUBLE)`,

  digest: (value) => `CAST('0x' || substring(md5(${value}), 1, 8) AS BIGINT)`,
  hash: (cells) => `hash(${cells.join(", ")})`,
  sealed: (values, names) => values.map((value, i) => `unnest([${value}]) AS ${names[i]}`).join(",\n  "),

  words(document, legacy) {
    const { run, unspaced } = wordPatterns(legacy);
    const runs = `regexp_extract_all(${respelt(lowered(`nfc_normalize(${document})`), legacy)}, '${spelt(run)}')`;
    const pairs = "[substring(run, i, 2) FOR i IN range(1, greatest(length(run), 2))]";
    const split = `CASE WHEN regexp_matches(run, '${spelt(unspaced)}') THEN ${pairs} ELSE [run] END`;
    return (
      `CASE WHEN strlen(${document}) = length(${document}) THEN regexp_extract_all(lower(${document}), '${ASCII_WORD}') ` +
      `ELSE flatten([${split} FOR run IN ${runs}]) END`
    );
  },
  ngrams(words, n) {
    const parts = Array.from({ length: n }, (_, k) => `${words}[i + ${k}]`);
    return `[${parts.join(" || ' ' || ")} FOR i IN range(1, len(${words}) - ${n} + 2)]`;
  },
  without: (words, unwanted) => `[word FOR word IN ${words} IF word NOT IN (${unwanted.map(text).join(", ")})]`,
  concat: (arrays) => `(${arrays.join(" || ")})`,
  distinct: (array) => `list_distinct(${array})`,
  length: (array) => `len(${array})`,

  positionOf,
  positionsOf: (keys, texts) => `[i FOR i IN [${positionOf(keys, "word")} FOR word IN ${texts}] IF i IS NOT NULL]`,
  valueAt: (values, position) => `list_extract(${doubles(values)}, ${position})`,
  sumAt: (values, positions) => `list_sum(list_select(${doubles(values)}, ${positions}))`,
};
