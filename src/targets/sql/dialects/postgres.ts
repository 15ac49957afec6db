import { ASCII_WORD, runSearch, wordPatterns } from "./characters.js";
import { checkText, type Dialect, quoteName } from "./dialect.js";

const NAME_BYTES = 63;

/** A backslash means one thing in an E string, whatever `standard_conforming_strings` says. */
function text(value: string): string {
  const quoted = `'${checkText(value).replace(/['\\]/g, "$&$&")}'`;
  return value.includes("\\") ? `E${quoted}` : quoted;
}

/** The keys of a jsonb object are sorted, and found by bisection. */
function positionOf(keys: readonly string[], key: string): string {
  const fields = keys.map((known, i) => `${JSON.stringify(checkText(known))}:${i + 1}`);
  return `CAST(${text(`{${fields.join(",")}}`)}::jsonb ->> ${key} AS integer)`;
}

function valueAt(values: readonly number[], position: string): string {
  return `('{${values.join(",")}}'::float8[])[${position}]`;
}

const FRACTIONAL = ["float8", "float4", "numeric"];

/** COALESCE takes a domain to its base type. */
function hasType(cell: string, types: readonly string[]): string {
  return `(pg_typeof(COALESCE(${cell}, NULL)) IN (${types.map((type) => `'${type}'::regtype`).join(", ")}))`;
}

/** To be cast. The planner casts a constant at once, even in a branch of a CASE that no row takes. */
function textIf(cell: string, types: readonly string[]): string {
  return `(CASE WHEN ${hasType(cell, types)} THEN (${cell})::text END)`;
}

export const postgres: Dialect = {
  name: "postgres",
  title: "PostgreSQL",
  types: { double: "float8", text: "text", integer: "integer", bigint: "bigint", boolean: "boolean" },
  limits: { columns: 1664, nameBytes: NAME_BYTES },
  throwsOnUnderflow: true,

  identifier: (name, table) => quoteName(name, '"', table),
  foldName: (name) => name.slice(0, new TextEncoder().encodeInto(name, new Uint8Array(NAME_BYTES)).read),
  text,
  double: (value) => `'${value}'::float8`,

  asText: (cell) => `(CAST(${cell} AS text) COLLATE "C")`,
  isFractional: (cell) => hasType(cell, FRACTIONAL),
  // Not every type has a cast to float8, but all have one to text. The text of a float4 must be read as a float4.
  fractionalValue: (cell) =>
    `COALESCE(${textIf(cell, ["float4"])}::float4::float8, ${textIf(cell, FRACTIONAL)}::float8)`,
  // A cast to text follows the session's DateStyle, and JSON does not.
  dateText: (cell) => `(to_json(${cell}) #>> '{}')`,
  milliseconds: (value) => `floor(EXTRACT(EPOCH FROM CAST(${value} AS timestamptz)) * 1000)`,
  matches: (value, pattern) => `(${value} ~ ${text(pattern)})`,
  // Plain SQL has no RAISE, but a failed cast quotes its input.
  raise: (message, cell) => `CAST(${text(message)} || CAST(${cell} AS text) AS float8)`,

  digest: (value) => `('x' || substr(md5(convert_to(${value}, 'UTF8')), 1, 8))::bit(32)::bigint`,
  // Not every type has a hash, but all have a text.
  hash: (cells) => `hashtextextended(ROW(${cells.join(", ")})::text, 0)`,
  // The OFFSET of their subquery seals them.
  sealed: (values, names) => values.map((value, i) => `${value} AS ${names[i]}`).join(",\n  "),

  words(document, legacy) {
    const { run, unspaced } = wordPatterns();
    const lowered = `lower(normalize(${document}, NFKC) COLLATE "und-x-icu") COLLATE "C"`;
    const [normal, pattern] = runSearch(lowered, run, legacy);
    return (
      `CASE WHEN octet_length(${document}) = length(${document}) ` +
      `THEN ARRAY(SELECT hit[1] FROM regexp_matches(lower(${document}), '${ASCII_WORD}', 'g') AS hits(hit)) ` +
      "ELSE ARRAY(SELECT CASE WHEN i IS NULL THEN hit[1] ELSE substr(hit[1], i, 2) END " +
      `FROM regexp_matches(${normal}, '${pattern}', 'g') WITH ORDINALITY AS hits(hit, n) ` +
      `LEFT JOIN generate_series(1, CASE WHEN hit[1] ~ '${unspaced}' THEN length(hit[1]) - 1 END) AS pairs(i) ON true ` +
      "ORDER BY n, i) END"
    );
  },
  ngrams(words, n) {
    // Subscripts of a text array take linear time, so shifted copies are read side by side.
    const copies = Array.from({ length: n }, (_, k) => `(${words})[${k + 1}:]`);
    const parts = copies.map((_, k) => `word${k}`);
    const source = `unnest(${copies.join(", ")}) AS neighbours(${parts.join(", ")})`;
    return `ARRAY(SELECT ${parts.join(" || ' ' || ")} FROM ${source} WHERE word${n - 1} IS NOT NULL)`;
  },
  without: (words, unwanted) =>
    `ARRAY(SELECT word FROM unnest(${words}) AS kept(word) WHERE word NOT IN (${unwanted.map(text).join(", ")}))`,
  concat: (arrays) => `(${arrays.join(" || ")})`,
  distinct: (array) => `ARRAY(SELECT DISTINCT item FROM unnest(${array}) AS items(item))`,
  length: (array) => `cardinality(${array})`,

  positionOf,
  positionsOf: (keys, texts) =>
    `array_remove(ARRAY(SELECT ${positionOf(keys, "word")} FROM unnest(${texts}) AS words(word)), NULL)`,
  valueAt,
  sumAt: (values, positions) => `(SELECT sum(${valueAt(values, "i")}) FROM unnest(${positions}) AS positions(i))`,
};
