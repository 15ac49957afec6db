// A batch folds characters by table, and counts many documents in one run. `countWords` does neither.

import { expect, test } from "vitest";
import { engine } from "../../src/engine/backend.js";
import { TextNB } from "../../src/index.js";
import { countWords } from "../../src/parameters/tokens.js";
import { wordEncoder } from "../../src/terms/text/encoder.js";
import { generator, times } from "../support/data.js";

/** The documents whose words, counts or order differ between the two. */
function disagreements(documents, tokenizing) {
  const { vocabulary, stage } = wordEncoder(tokenizing)(documents);
  return engine().scratch.frame(() => {
    const { starts, indices, values } = stage(Int32Array.from(documents.keys()));
    return documents.filter((document, r) => {
      const [from, to] = starts.array.subarray(r, r + 2);
      const row = times(to - from, (e) => [vocabulary.word(indices.array[from + e]), values.array[from + e]]);
      return JSON.stringify(row) !== JSON.stringify([...countWords(document, tokenizing)]);
    });
  });
}

test("a batch folds every character as strings do, beside letters that it could join", () => {
  const documents = times(2 ** 16, (unit) =>
    ["E", " \u0391", " \u1100", " \uac00", " \u304b", " "].join(String.fromCharCode(unit)),
  );
  expect(disagreements(documents, {})).toEqual([]);
});

const TOKENIZINGS = [
  {},
  { legacyWords: true },
  { ngramRange: [1, 3], binary: true },
  { ngramRange: [1, 2], stopWords: ["ab", "Да"] },
  { analyzer: "char", ngramRange: [2, 3] },
  { analyzer: "char_wb", ngramRange: [3, 5] },
];

function documentsOfAnyLength() {
  const random = generator(1);
  const alphabets = [[..."abC  "], [..."abДа  ,"], [..."aÉΣİ\u0301日本、Ａ산😀ﬃ  "]];
  return times(150, () => {
    const alphabet = random.pick(alphabets);
    return times(random.pick([0, 0, 1, 5, 40, 40, 200, 200, 200, 7000]), () => random.pick(alphabet)).join("");
  });
}

test.each(TOKENIZINGS)("a batch keeps apart documents of any length under %j", (tokenizing) => {
  expect(disagreements(documentsOfAnyLength(), tokenizing)).toEqual([]);
});

test.each(TOKENIZINGS)("one row scores by bytes as its explanation does by strings, under %j", (tokenizing) => {
  const documents = documentsOfAnyLength();
  const model = new TextNB(tokenizing).fit(
    documents.slice(0, 40),
    times(40, (r) => r % 2),
  );
  for (const document of documents.slice(30, 90)) {
    const { baseline, features } = model.explain(document);
    const odds = features.reduce((sum, { contributions: [a, b] }) => sum + a - b, baseline[0] - baseline[1]);
    expect(model.predictProbaOne(document)[1]).toBeCloseTo(1 / (1 + Math.exp(odds)), 9);
  }
});
