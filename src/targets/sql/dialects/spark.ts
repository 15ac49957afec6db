import { fail, show } from "../../../errors.js";
import { EMOJI, KOREAN_SYLLABLES } from "../../../parameters/tokens.js";
import { ASCII_WORD, BLANKS, respelt, WIDE_BLANKS } from "./characters.js";
import { checkText, type Dialect, hex, quoteName, signed } from "./dialect.js";

const SCRIPTS = ["Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar"];
const IN_WORD = String.raw`\p{L}\p{M}\p{N}`;
const IN_SCRIPTS = `${SCRIPTS.map((script) => String.raw`\p{Is${script}}`).join("")}ー〆`;
const UNSPACED = `[[${IN_WORD}]&&[${IN_SCRIPTS}]]`;
/** A word, or a stretch of a script that is written without spaces. */
const RUN = String.raw`${UNSPACED}[${UNSPACED}\p{M}]*|[[${IN_WORD}_]&&[^${IN_SCRIPTS}]]{2,}`;

/**
 * Settings decide what a backslash or a doubled quote means, and variables are substituted even inside quotes. Text
 * with any of those is written as its bytes.
 */
function text(value: string): string {
  if (!/['\\]|\$\{/.test(checkText(value))) return `'${value}'`;
  return `CAST(X'${hex(value)}' AS STRING)`;
}

/**
 * A name that looks like a variable is split into literals, which Spark joins after it has substituted variables. The
 * table goes inside, since `table.IDENTIFIER(...)` would call a function.
 */
function identifier(name: string, table?: string): string {
  const quoted = quoteName(name, "`", table);
  if (!/\$\{/.test(name)) return quoted;
  if (/['\\]/.test(name)) fail("INVALID_DATA", `Spark would take part of the name ${show(name)} for a variable.`);
  return `IDENTIFIER('${quoted.replace(/\$(?=\{)/g, "$$' '")}')`;
}

/** The numbers from 1 to `last`. `sequence` alone would count down to a `last` below 1. */
function upTo(last: string): string {
  return `slice(sequence(1, greatest(${last}, 1)), 1, greatest(${last}, 0))`;
}

const KEYS_IN_BUCKET = 16;

/** A map is searched from end to end, so many keys are spread over small maps by a hash that both sides can compute. */
function positionOf(keys: readonly string[], key: string): string {
  const count = Math.ceil(keys.length / KEYS_IN_BUCKET);
  const buckets = Array.from({ length: count }, (): string[] => []);
  for (const [i, known] of keys.entries()) buckets[crc32(known) % count].push(`${text(known)}, ${i + 1}`);
  const maps = buckets.map((entries) => `map(${entries.join(", ")})`);
  const bucket = `CAST(crc32(CAST(${key} AS BINARY)) % ${count} AS INT)`;
  // A plain subscript of an array without NULLs takes a NULL index for -1.
  return `try_element_at(${count === 1 ? maps[0] : `get(array(${maps.join(", ")}), ${bucket})`}, ${key})`;
}

function crc32(value: string): number {
  let crc = -1;
  for (const byte of new TextEncoder().encode(value)) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

/** One string is parsed far sooner than as many literals, and is split once, when the query is planned. */
function valueAt(values: readonly number[], position: string): string {
  return `try_element_at(CAST(split('${values.join(",")}', ',') AS ARRAY<DOUBLE>), ${position})`;
}

const TYPES = { fractional: "double|float|decimal", single: "float", written: "string|varchar|char" };

export const spark: Dialect = {
  name: "spark",
  title: "Spark",
  types: { double: "DOUBLE", text: "STRING", integer: "INT", bigint: "BIGINT", boolean: "BOOLEAN" },
  limits: { columns: Infinity, nameBytes: Infinity },
  throwsOnUnderflow: false,
  star: {
    // The planner's constraints double for each column that is listed after one computed from it.
    added: "after",
    // Before version 4, a star cannot leave columns out.
    carry: (table) => `struct(${table}.*) AS _bf_source`,
    unpack: () => "_bf_source.*",
  },
  composes: false,

  identifier,
  foldName: (name) => name.toLowerCase(),
  text,
  double: (value) => (Number.isFinite(value) ? signed(`${value}D`) : `CAST('${value}' AS DOUBLE)`),

  asText: (cell) => `CAST(${cell} AS STRING)`,
  // A timestamp's own text is in the session's zone, and does not say so.
  dateText: (cell) =>
    `(CASE WHEN typeof(${cell}) = 'timestamp' THEN date_format(CAST(${cell} AS TIMESTAMP), 'yyyy-MM-dd HH:mm:ss.SSSxxxxx') ELSE CAST(${cell} AS STRING) END)`,
  milliseconds: (value) => `unix_millis(CAST(${value} AS TIMESTAMP))`,
  matches: (value, pattern) => `(${value} RLIKE ${text(pattern)})`,
  extract: (value, pattern, group) => `NULLIF(regexp_extract(${value}, ${text(pattern)}, ${group}), '')`,
  remove: (value, pattern) => `regexp_replace(${value}, ${text(pattern)}, '')`,
  tidy: (value) => `btrim(${value}, CAST(X'${hex(BLANKS + WIDE_BLANKS)}' AS STRING))`,
  hasType: (cell, kind) => `(typeof(${cell}) RLIKE '^(${TYPES[kind]})')`,
  raise: (message, cell) => `CAST(raise_error(concat(${text(message)}, CAST(${cell} AS STRING))) AS DOUBLE)`,

  digest: (value) => `CAST(conv(substring(md5(${value}), 1, 8), 16, 10) AS BIGINT)`,
  // xxhash64 skips a NULL.
  hash: (cells) => `xxhash64(${cells.map((cell) => `${cell}, ${cell} IS NULL`).join(", ")})`,
  sealed: (values, names) => `inline(array(struct(${values.join(",\n  ")}))) AS (${names.join(", ")})`,

  words(document, legacy) {
    const pattern = legacy ? RUN : `${RUN}|[${EMOJI}${KOREAN_SYLLABLES}]`;
    const runs = `regexp_extract_all(${respelt(`lower(${document})`, legacy)}, ${text(pattern)}, 0)`;
    const pairs = "transform(sequence(1, greatest(length(run) - 1, 1)), i -> substring(run, i, 2))";
    const split = `run -> CASE WHEN run RLIKE ${text(`^${UNSPACED}`)} THEN ${pairs} ELSE array(run) END`;
    return (
      `CASE WHEN octet_length(${document}) = length(${document}) ` +
      `THEN regexp_extract_all(lower(${document}), '${ASCII_WORD}', 0) ELSE flatten(transform(${runs}, ${split})) END`
    );
  },
  ngrams: (words, n) =>
    `transform(${upTo(`size(${words}) - ${n - 1}`)}, i -> array_join(slice(${words}, i, ${n}), ' '))`,
  without: (words, unwanted) => `filter(${words}, word -> word NOT IN (${unwanted.map(text).join(", ")}))`,
  concat: (arrays) => `concat(${arrays.join(", ")})`,
  distinct: (array) => `array_distinct(${array})`,
  length: (array) => `array_size(${array})`,

  positionOf,
  positionsOf: (keys, texts) => `filter(transform(${texts}, word -> ${positionOf(keys, "word")}), i -> i IS NOT NULL)`,
  valueAt,
  sumAt: (values, positions) => `aggregate(${positions}, 0D, (total, i) -> total + ${valueAt(values, "i")})`,
};
