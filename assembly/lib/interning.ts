// Numbers the different runs of bytes in a text, so that JavaScript reads each only once.

import { intAt, setInt } from "./memory";

/** This mirrors src/engine/delimited/contract.ts. */
const WORD_SLOTS = 16384;
/** So much of a word is hashed and compared with no branch on its length, which a processor could not predict. */
const HEAD: usize = 32;
/** The 32 bytes from 32 - n on are a mask for n bytes. */
const MASKS = memory.data<i64>([-1, -1, -1, -1, 0, 0, 0, 0], 16);
const MIXER: u64 = 0x1e3779b97f4a7c15;

let text: usize = 0;
let spans: usize = 0;
let slots: usize = 0;
export let wordCount = 0;

/** Takes up a table of `count` words. `wordSpans` lists them as [from, to] in bytes, and `wordSlots` starts as -1s. */
export function openWords(start: usize, wordSpans: usize, wordSlots: usize, count: i32): void {
  text = start;
  spans = wordSpans;
  slots = wordSlots;
  wordCount = count;
}

/** Up to 8 bytes, with zeros in place of those from `to` on. */
function chunkAt(from: usize, to: usize): u64 {
  return to - from >= 8 ? load<u64>(from) : load<u64>(from) & ((u64(1) << (u64(to - from) << 3)) - 1);
}

export function isWord(word: i32, from: usize, to: usize): bool {
  const start = text + usize(intAt(spans, 2 * word));
  const stop = text + usize(intAt(spans, 2 * word + 1));
  if (stop - start !== to - from) return false;
  const mask = MASKS + HEAD - min(to - from, HEAD);
  const low = v128.and(v128.xor(v128.load(start), v128.load(from)), v128.load(mask));
  const high = v128.and(v128.xor(v128.load(start, 16), v128.load(from, 16)), v128.load(mask, 16));
  if (v128.any_true(v128.or(low, high))) return false;
  for (let at = HEAD; at < to - from; at += 8) if (chunkAt(start + at, stop) !== chunkAt(from + at, to)) return false;
  return true;
}

function hashOf(from: usize, to: usize): u64 {
  const mask = MASKS + HEAD - min(to - from, HEAD);
  const low = v128.and(v128.load(from), v128.load(mask));
  const high = v128.and(v128.load(from, 16), v128.load(mask, 16));
  const head = i64x2.add(low, i64x2.add(high, i64x2.shl(high, 5)));
  let hash = (rotl<u64>(i64x2.extract_lane(head, 0) * MIXER, 23) ^ i64x2.extract_lane(head, 1)) * MIXER;
  for (let at = from + HEAD; at < to; at += 8) hash = (rotl<u64>(hash, 23) ^ chunkAt(at, to)) * MIXER;
  return hash;
}

/** A number for these bytes. Once the table is half full, new words are no longer remembered. */
export function intern(from: usize, to: usize): i32 {
  let slot = i32(inline.always(hashOf(from, to)) >> 50);
  for (let word = intAt(slots, slot); word >= 0; word = intAt(slots, slot)) {
    if (inline.always(isWord(word, from, to))) return word;
    slot = (slot + 1) & (WORD_SLOTS - 1);
  }
  if (wordCount < WORD_SLOTS / 2) setInt(slots, slot, wordCount);
  setInt(spans, 2 * wordCount, i32(from - text));
  setInt(spans, 2 * wordCount + 1, i32(to - text));
  return wordCount++;
}
