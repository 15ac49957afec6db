// One row is split into words with strings, and a batch with kernels. The two must find the same words.

import fc from "fast-check";
import { expect, test } from "vitest";
import { engine } from "../../src/engine/backend.js";
import { countWords } from "../../src/parameters/tokens.js";
import { wordEncoder } from "../../src/terms/text/encoder.js";

const ASCII = [..."abZ1_ .'(+-", "the", "The", "  ", "\t", "\n", "\0", "\x1f", "\x7f"];
const PIECES = [
  ...ASCII,
  ..."éİıßΣяאع한글❤²ﬁ™Ａ",
  // Marks and joiners.
  ..."\u0301\u093f\u3099\ufe0f\u200d",
  // Thai, Lao, Khmer, Myanmar and Japanese, with their own marks and punctuation.
  ..."กำ\u0e31\u0e48๏๑ກក។က日本のカｶー々〆。⺀",
  // Characters of two code units, and lone surrogates.
  ..."𠮷𐐀😀",
  "\ud842",
  "\udfb7",
  ..."\x85\xa0\u2028\u3000\ufeff\ufffd",
];

const textOf = (piece) => fc.array(piece, { maxLength: 24, size: "max" }).map((pieces) => pieces.join(""));
const anyCharacter = fc.integer({ min: 0, max: 0x2ffff }).map((point) => String.fromCodePoint(point));
const piece = fc.constantFrom(...PIECES);
const document = fc.oneof(textOf(fc.constantFrom(...ASCII)), textOf(piece), textOf(fc.oneof(piece, anyCharacter)));
const stopWords = fc.subarray(["the", "The", "İı", "ab", "ＡＢ", "日本", "の", "a", "\ud842"]);
const ngramRange = fc.constantFrom([1, 1], [1, 2], [2, 2], [1, 3], [3, 5]);

/** Each document's words and their counts, in order of arrival. */
function countByKernels(documents, tokenizing) {
  const batch = wordEncoder(tokenizing)(documents);
  return documents.map((_, row) =>
    engine().scratch.frame(() => {
      const { indices, values } = batch.stage(Int32Array.of(row));
      return Array.from(indices.array, (code, entry) => [batch.vocabulary.word(code), values.array[entry]]);
    }),
  );
}

test.each([
  ["words", { analyzer: "word" }, { stopWords, legacyWords: fc.boolean() }],
  ["characters", { analyzer: "char" }, {}],
  ["characters within words", { analyzer: "char_wb" }, {}],
  ["a tokenizer's words", { tokenizer: (text) => text.split(".").filter(Boolean) }, { stopWords }],
  ["verbatim words", { verbatim: true }, {}],
])("strings and kernels count the same %s", (_, fixed, varied) => {
  const settings = fc.record({ ngramRange, binary: fc.boolean(), ...varied });
  fc.assert(
    fc.property(fc.array(document, { minLength: 10, maxLength: 20 }), settings, (documents, chosen) => {
      const tokenizing = { ...fixed, ...chosen };
      expect(documents.map((text) => [...countWords(text, tokenizing)])).toEqual(countByKernels(documents, tokenizing));
    }),
  );
});

test.each([
  ["so😀😀good 👍🏽 ❤️you", "so 😀 good 👍 ❤ you", "so good \ufe0fyou"],
  ["산 위의 a 집", "산 위의 집", "위의"],
  ["İyi iyi IŞIK ışık", "iyi işik", "i\u0307yi iyi işik ışık"],
  ["I paid £5 © Acme® → 20°", "paid acme 20", "paid acme 20"],
])("%s has the words %s", (text, words, legacy) => {
  expect([...countWords(text, {}).keys()]).toEqual(words.split(" "));
  expect([...countWords(text, { legacyWords: true }).keys()]).toEqual(legacy.split(" "));
});

test("a stop word is respelt as the text is", () => {
  expect([...countWords("iyi ışık ev", { stopWords: ["İyi", "ışık"] }).keys()]).toEqual(["ev"]);
});
