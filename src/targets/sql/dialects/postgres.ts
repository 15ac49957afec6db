// The database may have any encoding, and refuses a query that holds a character which that lacks. So our own patterns,
// and a model's categories and words, are written in ASCII.

import { ASCII_WORD, BLANKS, type Pattern, respelt, spelt, WIDE_BLANKS, wordPatterns } from "./characters.js";
import { checkText, type Dialect, hex, quoteName } from "./dialect.js";

const NAME_BYTES = 63;

/** A backslash means one thing in an E string, whatever `standard_conforming_strings` says. */
function text(value: string): string {
  const quoted = `'${checkText(value).replace(/['\\]/g, "$&$&")}'`;
  return value.includes("\\") ? `E${quoted}` : quoted;
}

const IS_UTF8 = "getdatabaseencoding() = 'UTF8'";

const utf8 = (value: string): string => `convert_to(${value}, 'UTF8')`;

/** A regular expression, with each character outside printable ASCII as an escape. */
function pattern(source: string): string {
  const escaped = (character: string): string => {
    const digits = (character.codePointAt(0) as number).toString(16);
    return digits.length > 4 ? `\\U${digits.padStart(8, "0")}` : `\\u${digits.padStart(4, "0")}`;
  };
  return text(source.replace(/[^ -~]/gu, escaped));
}

/**
 * Outside UTF-8, a regular expression knows only the database's own codes. So each pair of brackets lists those of the
 * document's characters that belong there, after a capital, which no lower-case text has.
 */
function patternFor(pieces: Pattern, document: string): string {
  const own = pieces.map((piece) => {
    if (typeof piece === "string") return text(piece);
    const bounds = piece.flatMap(([first, last]) => [first, last + 1].map((point) => hex(String.fromCodePoint(point))));
    const belongs = `width_bucket(encode(${utf8("c")}, 'hex') COLLATE "C", '{${bounds.join().toLowerCase()}}'::text[]) % 2 = 1`;
    return `'A' || array_to_string(ARRAY(SELECT DISTINCT c FROM unnest(string_to_array(${document}, NULL)) AS c WHERE ${belongs}), '')`;
  });
  return `(CASE WHEN ${IS_UTF8} THEN ${pattern(spelt(pieces))} ELSE ${own.join(" || ")} END)`;
}

/** The keys of a jsonb object are sorted, and found by bisection. */
function positionOf(keys: readonly string[], key: string): string {
  const isAscii = keys.every((known) => /^[ -~]*$/.test(known));
  const fields = keys.map((known, i) => `${JSON.stringify(isAscii ? known : hex(known).toLowerCase())}:${i + 1}`);
  const sought = isAscii ? key : `encode(${utf8(key)}, 'hex')`;
  return `CAST(${text(`{${fields.join(",")}}`)}::jsonb ->> ${sought} AS integer)`;
}

function valueAt(values: readonly number[], position: string): string {
  return `('{${values.join(",")}}'::float8[])[${position}]`;
}

const TYPES = {
  fractional: ["float8", "float4", "numeric"],
  single: ["float4"],
  written: ["text", "varchar", "bpchar"],
};
const BLANK = `[${BLANKS}${WIDE_BLANKS}]`;

export const postgres: Dialect = {
  name: "postgres",
  title: "PostgreSQL",
  types: { double: "float8", text: "text", integer: "integer", bigint: "bigint", boolean: "boolean" },
  limits: { columns: 1664, nameBytes: NAME_BYTES },
  throwsOnUnderflow: true,
  composes: true,

  identifier: (name, table) => quoteName(name, '"', table),
  foldName: (name) => name.slice(0, new TextEncoder().encodeInto(name, new Uint8Array(NAME_BYTES)).read),
  text,
  double: (value) => `'${value}'::float8`,

  asText: (cell) => `(CAST(${cell} AS text) COLLATE "C")`,
  tidy: (value) =>
    `(CASE WHEN ${IS_UTF8} THEN normalize(regexp_replace(${value}, ${pattern(`^${BLANK}+|${BLANK}+$`)}, '', 'g')) ` +
    `ELSE regexp_replace(${value}, ${pattern(`^[${BLANKS}]+|[${BLANKS}]+$`)}, '', 'g') END)`,
  // COALESCE takes a domain to its base type.
  hasType: (cell, kind) =>
    `(pg_typeof(COALESCE(${cell}, NULL)) IN (${TYPES[kind].map((type) => `'${type}'::regtype`).join(", ")}))`,
  // A cast to text follows the session's DateStyle, and JSON does not.
  dateText: (cell) => `(to_json(${cell}) #>> '{}')`,
  milliseconds: (value) => `floor(EXTRACT(EPOCH FROM CAST(${value} AS timestamptz)) * 1000)`,
  matches: (value, source) => `(${value} ~ ${pattern(source)})`,
  extract: (value, source, group) => `NULLIF((regexp_match(${value}, ${pattern(source)}))[${group}], '')`,
  remove: (value, source) => `regexp_replace(${value}, ${pattern(source)}, '', 'g')`,
  // Plain SQL has no RAISE, but a failed cast quotes its input.
  raise: (message, cell) => `CAST(${text(message)} || CAST(${cell} AS text) AS float8)`,

  digest: (value) => `('x' || substr(md5(${utf8(value)}), 1, 8))::bit(32)::bigint`,
  // Not every type has a hash, but all have a text.
  hash: (cells) => `hashtextextended(ROW(${cells.join(", ")})::text, 0)`,
  // The OFFSET of their subquery seals them.
  sealed: (values, names) => values.map((value, i) => `${value} AS ${names[i]}`).join(",\n  "),

  words(document, legacy) {
    const { run, unspaced } = wordPatterns(legacy);
    const normal = `(CASE WHEN ${IS_UTF8} THEN normalize(${document}, NFKC) ELSE ${document} END)`;
    const replace = (value: string, from: string, to: string): string =>
      `regexp_replace(${value}, ${pattern(from)}, '${to}', 'g')`;
    const lowered = respelt(`(lower(${normal} COLLATE "und-x-icu") COLLATE "C")`, legacy, replace);
    return (
      `CASE WHEN octet_length(${utf8(document)}) = length(${document}) ` +
      `THEN ARRAY(SELECT hit[1] FROM regexp_matches(lower(${document}), '${ASCII_WORD}', 'g') AS hits(hit)) ` +
      "ELSE ARRAY(SELECT CASE WHEN i IS NULL THEN hit[1] ELSE substr(hit[1], i, 2) END " +
      `FROM (SELECT ${lowered} OFFSET 0) AS lowered(document) ` +
      `CROSS JOIN regexp_matches(document, ${patternFor(run, "document")}, 'g') WITH ORDINALITY AS hits(hit, n) ` +
      `LEFT JOIN generate_series(1, CASE WHEN hit[1] ~ ${patternFor(unspaced, "hit[1]")} THEN length(hit[1]) - 1 END) ` +
      "AS pairs(i) ON true ORDER BY n, i) END"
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
    `ARRAY(SELECT word FROM unnest(${words}) AS kept(word) WHERE ${positionOf([...new Set(unwanted)], "word")} IS NULL)`,
  concat: (arrays) => `(${arrays.join(" || ")})`,
  distinct: (array) => `ARRAY(SELECT DISTINCT item FROM unnest(${array}) AS items(item))`,
  length: (array) => `cardinality(${array})`,

  positionOf,
  positionsOf: (keys, texts) =>
    `array_remove(ARRAY(SELECT ${positionOf(keys, "word")} FROM unnest(${texts}) AS words(word)), NULL)`,
  valueAt,
  sumAt: (values, positions) => `(SELECT sum(${valueAt(values, "i")}) FROM unnest(${positions}) AS positions(i))`,
};
