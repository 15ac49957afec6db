// From text to the codes of its n-grams, with no string made for any. A vector holds sixteen bytes of a word, or the
// hashes of four.

import { intAt, setInt } from "./lib/memory";

const SEPARATOR: u8 = 0;
const SYMBOL: u8 = 1;
const LETTER: u8 = 2;
const SYLLABLE: u8 = 3;
const MARK: u8 = 4;
const UNSPACED: u8 = 5;
const SPACE: u8 = 32;
/** The bytes of a record: where its n-gram starts, and its hash. */
const RECORD: usize = 8;

/** The bytes in the character at `at`, which the leading ones of its first byte give. */
function widthAt(at: usize): usize {
  return max(clz(~(u32(load<u8>(at)) << 24)), 1);
}

function within(bytes: v128, first: i8, size: i8): v128 {
  // The range is moved to the lowest signed bytes, as processors compare only those in one step.
  return i8x16.lt_s(i8x16.add(bytes, i8x16.splat(-128 - first)), i8x16.splat(-128 + size));
}

/** Copies sixteen bytes with ASCII in lower case, and returns how many of the first belong to a word with spaces. */
function copyLetters(from: usize, kinds: usize, to: usize): usize {
  const bytes = v128.load(from);
  const lowerCase = i8x16.splat(0x20);
  const letters = inline.always(within(v128.or(bytes, lowerCase), 0x61, 26));
  const others = v128.or(inline.always(within(bytes, 0x30, 10)), i8x16.eq(bytes, i8x16.splat(0x5f)));
  // Only the top bit of each byte is read, which in `bytes` marks those outside ASCII.
  const beyond = v128.and(bytes, inline.always(within(v128.load(kinds), LETTER, UNSPACED - LETTER)));
  v128.store(to, v128.or(bytes, v128.and(letters, lowerCase)));
  return ctz(~i8x16.bitmask(v128.or(v128.or(letters, others), beyond)));
}

/** The kind of a byte outside ASCII. Any other ends a run of those, as a separator does. */
function kindAt(text: usize, kinds: usize, at: usize): u8 {
  return load<i8>(text + at) < 0 ? load<u8>(kinds + at) : SEPARATOR;
}

export function splitWords(text: usize, kinds: usize, length: usize, units: usize, starts: usize): i32 {
  let count = 0;
  let out = usize(intAt(starts, 0));
  for (let at: usize = 0; at < length; ) {
    const first = at;
    const kind = inline.always(kindAt(text, kinds, at));
    if (kind === UNSPACED || kind === SYMBOL) {
      for (let goesOn = true; goesOn; ) {
        const next = at + widthAt(text + at);
        goesOn = kind === UNSPACED && kindAt(text, kinds, next) >= MARK;
        if (goesOn || at === first) {
          const width = next - at + (goesOn ? widthAt(text + next) : 0);
          setInt(starts, count++, i32(out));
          store<u64>(units + out, load<u64>(text + at));
          out += width;
          store<u8>(units + out++, SPACE);
        }
        at = next;
      }
      continue;
    }
    const word = units + out - first;
    let letters = inline.always(copyLetters(text + at, kinds + at, word + at));
    for (at += letters; letters === 16; at += letters) {
      letters = inline.always(copyLetters(text + at, kinds + at, word + at));
    }
    // A word that is too short is written over.
    const isWord = i32(kind === SYLLABLE) | i32(at - first > inline.always(widthAt(text + first)));
    setInt(starts, count, i32(out));
    store<u8>(word + at, SPACE);
    count += isWord;
    out += (at - first + 1) & -usize(isWord);
    if (inline.always(kindAt(text, kinds, at)) === SEPARATOR) at++;
  }
  setInt(starts, count, i32(out));
  return count;
}

function rotate(lanes: v128, bits: i32): v128 {
  return v128.or(i32x4.shl(lanes, bits), i32x4.shr_u(lanes, 32 - bits));
}

/** A lane holds one n-gram. Lanes past the last read the first bytes of `units`. */
export function hashNgrams(
  units: usize,
  starts: usize,
  ends: usize,
  count: i32,
  key0: i32,
  key1: i32,
  hashes: usize,
): void {
  const four = i32x4.splat(4);
  for (let i = 0; i < count; i += 4) {
    const used = i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(count - i));
    const from = v128.load(starts + (usize(i) << 2));
    const to = v128.load(ends + (usize(i) << 2));
    let left = v128.and(i32x4.sub(to, from), used);
    let at = i32x4.add(v128.and(from, used), i32x4.splat(i32(units)));
    let a = i32x4.splat(key0);
    let b = i32x4.splat(key1);
    let hash = a;
    for (let open = used; v128.any_true(open); open = i32x4.gt_s(left, i32x4.splat(-5))) {
      let block = v128.load32_zero(i32x4.extract_lane(at, 0));
      block = v128.load32_lane(i32x4.extract_lane(at, 1), block, 1);
      block = v128.load32_lane(i32x4.extract_lane(at, 2), block, 2);
      block = v128.load32_lane(i32x4.extract_lane(at, 3), block, 3);
      // The last bytes end in 0x80, and a block of zeros follows.
      const stops = i8x16.swizzle(i32x4.min_s(left, four), i32x4(0, 0x04040404, 0x08080808, 0x0c0c0c0c));
      const places = i32x4.splat(0x03020100);
      const last = v128.and(i8x16.eq(places, stops), i8x16.splat(-128));
      a = i32x4.add(a, v128.bitselect(block, last, i8x16.lt_s(places, stops)));
      b = v128.xor(b, a);
      a = i32x4.add(inline.always(rotate(a, 20)), b);
      b = v128.xor(inline.always(rotate(b, 9)), a);
      a = i32x4.add(inline.always(rotate(a, 27)), b);
      b = inline.always(rotate(b, 19));
      hash = v128.bitselect(v128.xor(a, b), hash, open);
      at = i32x4.add(at, v128.and(four, open));
      left = i32x4.sub(left, four);
    }
    v128.store(hashes + (usize(i) << 2), hash);
  }
}

/** How many of sixteen bytes are the same before any differs. */
function samePrefix(a: usize, b: usize): i32 {
  return ctz(~i8x16.bitmask(i8x16.eq(v128.load(a), v128.load(b))));
}

function sameBytes(a: usize, b: usize, length: i32): bool {
  let at = 0;
  for (let same = 16; same === 16 && at < length; at += same) same = inline.always(samePrefix(a + at, b + at));
  return at >= length;
}

/**
 * Most n-grams are short, known, and in the first place that their hash picks. This writes their codes to `found`, lists
 * the other n-grams in `missed`, and returns how many those are. Wasm has no prefetch, but with no branch between them
 * these loads wait for memory together and not in turn.
 */
function findAtHome(
  units: usize,
  starts: usize,
  ends: usize,
  count: i32,
  hashes: usize,
  slots: usize,
  mask: i32,
  records: usize,
  spellings: usize,
  found: usize,
  missed: usize,
): i32 {
  const size = usize(count) << 2;
  for (let at: usize = 0; at < size; at += 4) {
    store<i32>(found + at, (intAt(slots, load<i32>(hashes + at) & mask) & mask) - 1);
  }
  // Until it is written over, `missed` holds where each code's bytes start. An empty place borrows those of code 0.
  for (let at: usize = 0; at < size; at += 4) {
    const code = load<i32>(found + at);
    store<i32>(missed + at, load<i32>(records + usize(code & ~(code >> 31)) * RECORD));
  }
  let misses = 0;
  for (let at: usize = 0; at < size; at += 4) {
    const code = load<i32>(found + at);
    const start = load<i32>(missed + at);
    const from = load<i32>(starts + at);
    const length = load<i32>(ends + at) - from;
    const same = inline.always(samePrefix(units + from, spellings + start));
    const heldLength = load<i32>(records + usize(code + 1) * RECORD) - start;
    setInt(missed, misses, i32(at >> 2));
    misses += i32(code < 0) | i32(same < length) | i32(heldLength !== length);
  }
  return misses;
}

export function findNgrams(
  units: usize,
  starts: usize,
  ends: usize,
  count: i32,
  hashes: usize,
  slots: usize,
  mask: i32,
  records: usize,
  spellings: usize,
  known: i32,
  found: usize,
  missed: usize,
): i32 {
  let ngrams = known;
  const misses = findAtHome(units, starts, ends, count, hashes, slots, mask, records, spellings, found, missed);
  for (let miss = 0; miss < misses; miss++) {
    const i = intAt(missed, miss);
    const ngram = units + intAt(starts, i);
    const length = intAt(ends, i) - intAt(starts, i);
    const hash = intAt(hashes, i);
    for (let slot = hash & mask; ; slot = (slot + 1) & mask) {
      const held = intAt(slots, slot);
      if (held !== 0 && (held ^ hash) & ~mask) continue;
      const code = held === 0 ? ngrams++ : (held & mask) - 1;
      const record = records + usize(code) * RECORD;
      const start = load<i32>(record);
      setInt(found, i, code);
      if (held === 0) {
        setInt(slots, slot, (hash & ~mask) | ngrams);
        store<i32>(record, hash, 4);
        store<i32>(record, start + length, RECORD);
        for (let at = 0; at < length; at += 16) v128.store(spellings + start + at, v128.load(ngram + at));
        break;
      }
      const sameLength = load<i32>(record, RECORD) - start === length;
      if (sameLength && inline.always(sameBytes(ngram, spellings + start, length))) break;
    }
  }
  return ngrams;
}
