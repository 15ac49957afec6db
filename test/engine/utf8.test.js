import { isUtf8 } from "node:buffer";
import { expect, test } from "vitest";
import { engine } from "../../src/engine/backend.js";
import { delimitedKernels } from "../../src/engine/delimited/kernels.js";

const LEADS = [0x41, 0x80, 0xc1, 0xc2, 0xdf, 0xe0, 0xe1, 0xed, 0xef, 0xf0, 0xf1, 0xf4, 0xf5];
const SECONDS = [0x7f, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc0];
const TAILS = [[], [0x80], [0x7f], [0xc0], [0xbf, 0x80], [0x80, 0x7f], [0x80, 0xc0], [0x80, 0xc3, 0xa9]];

test("isUtf8 agrees with Node at the edges of every range, wherever they fall in a vector", () => {
  const { scratch } = engine();
  const cases = LEADS.flatMap((lead) => [
    [lead],
    ...SECONDS.flatMap((second) => TAILS.map((tail) => [lead, second, ...tail])),
  ]);
  for (const before of [0, 14, 15, 16, 33]) {
    const texts = cases.map((bytes) => Uint8Array.of(...new Array(before).fill(97), ...bytes));
    const passes = (bytes) =>
      scratch.frame(() => {
        const text = scratch.bytes(bytes.length + 32);
        text.array.fill(0x80).set([...bytes, 0]);
        return delimitedKernels().isUtf8(text, bytes.length) === 1;
      });
    expect(texts.map(passes)).toEqual(texts.map((bytes) => isUtf8(bytes)));
  }
});
