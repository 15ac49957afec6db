// A vector holds sixteen bytes of a word.

import { expect, test } from "vitest";
import { LETTER, MARK, SEPARATOR, SYLLABLE, SYMBOL, UNSPACED } from "../../src/engine/text/contract.js";
import { textKernels } from "../../src/engine/text/kernels.js";
import { generator, times } from "../support/data.js";
import { call, ints } from "../support/kernels.js";

const LENGTHS = [0, 1, 2, 3, 4, 5, 7, 8, 15, 16, 17, 31, 32, 33];
const KINDS = { é: LETTER, "\u0301": MARK, "。": SEPARATOR, "😀": SYMBOL, 산: SYLLABLE };
const bytes = (text) => new TextEncoder().encode(text);
const textOf = (array, from, to) => new TextDecoder().decode(array.subarray(from, to));

/** The n-grams of words, as `splitWords` lays those out. */
function ngramsOf(words, n = 1) {
  const starts = times(words.length + 1, (i) => bytes(words.slice(0, i).join("")).length + i);
  const ends = starts.slice(n).map((start) => start - 1);
  return { units: bytes(`${words.join(" ")} `), starts: ints(starts), ends: ints(ends), count: ends.length };
}

function splitWords(document) {
  const { length } = bytes(document);
  const kinds = Array.from(document).flatMap((each) => times(bytes(each).length, () => KINDS[each] ?? UNSPACED));
  const { result, units, starts } = call(textKernels().splitWords, {
    text: bytes(`${document}\0`),
    kinds: Uint8Array.from(kinds),
    length,
    units: { out: new Uint8Array(5 + 3 * length + 16) },
    starts: { out: new Int32Array(length + 1).fill(5) },
  });
  expect(starts[0]).toBe(5);
  return times(result, (i) => textOf(units, starts[i], starts[i + 1]));
}

function hashNgrams(words, n, key0, key1) {
  const count = words.length - n + 1;
  const hashes = { out: new Int32Array(4 * Math.ceil(count / 4)) };
  return call(textKernels().hashNgrams, { ...ngramsOf(words, n), key0, key1, hashes }).hashes.slice(0, count);
}

test("splitWords folds and copies words of any length", () => {
  for (const length of LENGTHS) {
    const word = "AZaz09_Qq".repeat(4).slice(0, length);
    const kept = length > 1 ? [`${word.toLowerCase()} `] : [];
    expect(splitWords(`${word}@[\`{/:${word}`)).toEqual([...kept, ...kept]);
    expect(splitWords(`${word}é\u0301${word}。é`)).toEqual([`${word}é\u0301${word} `.toLowerCase()]);
  }
});

test("splitWords keeps a symbol apart from anything, and a syllable that stands alone", () => {
  expect(splitWords("ab😀😀\u0301日😀산 산a é산 é").join("")).toBe("ab 😀 😀 日 😀 산 산a é산 ");
});

test("splitWords pairs the characters of unspaced scripts", () => {
  expect(splitWords("ab日本𠮷\u0301cd日é。本").join("")).toBe("ab 日本 本𠮷 𠮷\u0301 cd 日 本 ");
});

test("hashNgrams is Marvin32, in whole numbers of any size", () => {
  const wrap = (x) => BigInt.asUintN(32, x);
  const rotate = (x, bits) => wrap((x << bits) | (x >> (32n - bits)));
  function marvin(text, a, b) {
    const padded = Buffer.concat([bytes(text), Buffer.of(0x80)], 4 * (bytes(text).length >> 2) + 8);
    for (let at = 0; at < padded.length; at += 4) {
      a = wrap(a + BigInt(padded.readUInt32LE(at)));
      b ^= a;
      a = wrap(rotate(a, 20n) + b);
      b = rotate(b, 9n) ^ a;
      a = wrap(rotate(a, 27n) + b);
      b = rotate(b, 19n);
    }
    return Number(a ^ b);
  }
  const random = generator(0);
  const words = LENGTHS.map((length) => times(length, () => random.pick("abcdé")).join(""));
  for (const n of [1, 2, 3, 4]) {
    const key = times(2, () => random.below(2 ** 32));
    const terms = times(words.length - n + 1, (i) => words.slice(i, i + n).join(" "));
    expect(hashNgrams(words, n, ...key)).toEqual(ints(terms.map((term) => marvin(term, ...key.map(BigInt)))));
  }
});

test("words that share a place under one key are spread out under another", () => {
  const words = times(2000, (i) => `w${i}`);
  const placesOf = (some, key) => hashNgrams(some, 1, key, 7).map((hash) => hash & 15);
  const places = placesOf(words, 1);
  const colliding = words.filter((_, i) => places[i] === 0);
  expect(new Set(placesOf(colliding, 2)).size).toBe(16);
});

test.each([
  ["one hash", () => -1],
  ["one place", (word) => word.length << 7],
  ["a place for each first letter", (word) => Number(word[0] === "b") << 6],
  ["a place for each length", (word) => 3 * word.length],
  ["many hashes", (word) => Math.imul(word.length + word.lastIndexOf("b"), 0x9e3779b1)],
])("findNgrams keeps apart different words with %s", (_, hashOf) => {
  const random = generator(1);
  const pool = LENGTHS.flatMap((length) => [`${"a".repeat(length)}b`, `b${"a".repeat(length)}`, "a".repeat(length)]);
  const words = times(120, () => random.pick(pool));
  const distinct = [...new Set(words)];
  let kept = {
    slots: new Int32Array(128),
    records: new Int32Array(2 * words.length + 1),
    spellings: new Uint8Array(words.join("").length + 16),
    result: 0,
  };
  // Later calls meet words that earlier ones left in the table.
  for (const some of [words.slice(0, 1), words.slice(1, 40), words.slice(40)]) {
    kept = call(textKernels().findNgrams, {
      ...ngramsOf(some),
      hashes: ints(some.map(hashOf)),
      slots: { out: kept.slots },
      mask: 127,
      records: { out: kept.records },
      spellings: { out: kept.spellings },
      known: kept.result,
      found: { out: new Int32Array(some.length) },
      work: { out: new Int32Array(some.length) },
    });
    expect(kept.found).toEqual(ints(some.map((word) => distinct.indexOf(word))));
  }
  const { records, spellings, result } = kept;
  expect(times(result, (i) => textOf(spellings, records[2 * i], records[2 * i + 2]))).toEqual(distinct);
});
