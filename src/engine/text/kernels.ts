import { kernelsOf } from "../backend.js";
import { BINARY } from "../generated/text.js";
import { LETTER, MARK, SEPARATOR, SPACE, SYLLABLE, SYMBOL, type TextKernels, UNSPACED, widthOf } from "./contract.js";
import { findNgram, marvin } from "./word-table.js";

export function textKernels(): TextKernels {
  return kernelsOf(BINARY, reference);
}

export const reference: TextKernels = {
  splitWords({ array: text }, { array: kinds }, length, { array: units }, { array: starts }) {
    const kindAt = (at: number): number => (text[at] > 127 ? kinds[at] : isAsciiLetter(text[at]) ? LETTER : SEPARATOR);
    const after = (at: number): number => at + widthOf(text[at]);
    let count = 0;
    const add = (from: number, to: number): void => {
      let out = starts[count];
      for (let at = from; at < to; at++) units[out++] = text[at] >= 65 && text[at] <= 90 ? text[at] + 32 : text[at];
      units[out] = SPACE;
      starts[++count] = out + 1;
    };
    for (let at = 0; at < length; ) {
      const first = at;
      const kind = kindAt(at);
      at = after(at);
      if (kind === SYMBOL) add(first, at);
      else if (kind === UNSPACED) {
        if (kindAt(at) < MARK) add(first, at);
        for (let last = first; kindAt(at) >= MARK; last = at, at = after(at)) add(last, after(at));
      } else if (kind !== SEPARATOR) {
        while (kindAt(at) > SYMBOL && kindAt(at) < UNSPACED) at++;
        if (kind === SYLLABLE || at > after(first)) add(first, at);
      }
    }
    return count;
  },

  hashNgrams({ array: units }, { array: starts }, { array: ends }, count, key0, key1, { array: hashes }) {
    for (let i = 0; i < count; i++) hashes[i] = marvin(units, starts[i], ends[i], key0, key1);
  },

  findNgrams(
    { array: units },
    { array: starts },
    { array: ends },
    count,
    { array: hashes },
    slots,
    _mask,
    records,
    spellings,
    known,
    { array: found },
  ) {
    const table = { slots: slots.array, records: records.array, spellings: spellings.array };
    let ngrams = known;
    for (let i = 0; i < count; i++) {
      found[i] = findNgram(table, units, starts[i], ends[i], hashes[i], ngrams);
      if (found[i] === ngrams) ngrams++;
    }
    return ngrams;
  },
};

function isAsciiLetter(byte: number): boolean {
  return ((byte | 32) >= 97 && (byte | 32) <= 122) || (byte >= 48 && byte <= 57) || byte === 95;
}
