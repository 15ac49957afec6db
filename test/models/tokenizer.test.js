import { expect, test } from "vitest";
import { loadModel, TextNB } from "../../src/index.js";
import { unpacked } from "../../src/models/file/saved-statistics.js";
import { generator, times } from "../support/data.js";
import { analyzerFor } from "../support/tokenizer.js";

const ALPHABETS = [
  "abAB",
  "azAZ09_@[`{/:",
  "  \t\n\0.,-'\u00a0\u2028\u3000",
  "éÉßİıǅœÅ",
  "ΣσςΟΔΆ",
  "ЖжЯё",
  "\u0301\u0308\u0345\u3099\ufe0f\u200d\u00ad",
  "مرحبا١٢שלום",
  "नमस्ते",
  "한국\u1100\u1161",
  "今日はカナー〆々。⺀𠮷𠀋",
  "ไทยน้ำ\u0e31฿ລາວខ្មែរမြန်",
  "ﬁＡｶﾞ①²℃㍿™ﷺ",
  "😀𐐀𐐨𝐀\ufffd",
].map((alphabet) => Array.from(alphabet));
const SURROGATES = ["\ud800", "\udbff", "\udc00", "\ud842", "\udfb7"];

function documentOf(random) {
  const any = () => String.fromCodePoint(random.below(random.pick([0x80, 0x3100, 0x20000])));
  const stretch = () => {
    const alphabet = random.pick([...ALPHABETS.slice(0, random.pick([3, Infinity])), SURROGATES, undefined]);
    const length = 1 + random.below(random.pick([2, 4, 40]));
    return times(length, () => (alphabet ? random.pick(alphabet) : any())).join("") + random.pick(["", " "]);
  };
  return times(random.below(8), stretch).join("");
}

/** What a model saves of documents that each have a class of their own. */
function expectedCounts(documents, options) {
  const analyze = analyzerFor(options);
  const byTerm = new Map();
  for (const [r, document] of documents.entries()) {
    for (const term of analyze(document)) {
      if (!byTerm.has(term)) byTerm.set(term, Array(documents.length).fill(0));
      byTerm.get(term)[r] = options.model === "bernoulli" ? 1 : byTerm.get(term)[r] + 1;
    }
  }
  return { keys: [...byTerm.keys()], counts: [...byTerm.values()].flat() };
}

function expectSameTerms(documents, options) {
  const model = new TextNB(options).fit(documents, [...documents.keys()]);
  expect(JSON.stringify(unpacked(model.toJSON().statistics[0]))).toBe(
    JSON.stringify(expectedCounts(documents, options)),
  );
  return model;
}

test.each([
  [{}, 1500],
  [{ ngramRange: [1, 2], model: "bernoulli" }, 100],
  [{ ngramRange: [2, 4] }, 100],
  [{ analyzer: "char", ngramRange: [1, 3] }, 60],
  [{ analyzer: "char_wb", ngramRange: [4, 6] }, 60],
  [{ tokenizer: (text) => text.split("a"), ngramRange: [1, 2] }, 100],
])("terms and their order follow the rule, in any script: %o", (options, runs) => {
  for (let seed = 0; seed < runs; seed++) {
    const random = generator(seed);
    const documents = times(3, () => documentOf(random));
    const model = expectSameTerms(documents, options);
    if (seed % 10 > 0) continue;
    const { features } = loadModel(JSON.stringify(model), { tokenizer: options.tokenizer }).explain(documents[1]);
    const found = features.filter(({ skipped, value }) => !skipped && value !== null).map(({ name }) => name);
    expect(found).toEqual([...new Set(analyzerFor(options)(documents[1]))]);
  }
});

test("a long document, and a long word, are counted as short ones are", () => {
  const random = generator(1);
  const long = times(5000, () => random.below(3000).toString(36)).join(" ");
  expectSameTerms(["to be", long, `${long} é`, "Xé".repeat(100_000)], { ngramRange: [1, 3] });
});

test("a tokenizer may itself use a model", () => {
  const inner = new TextNB().fit(["aa", "bb"], ["x", "y"]);
  expectSameTerms(["aa bb aa", "bb cc"], {
    tokenizer: (text) => text.split(" ").map((word) => inner.predictOne(word)),
  });
});
