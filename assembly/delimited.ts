// Splits the plain records of delimited text straight into columns, and stops at the first one that is not plain.

import { intAt, setInt } from "./lib/memory";
import { readLong, readShort } from "./lib/numbers";

const TAB: u8 = 9;
const LF: u8 = 10;
const CR: u8 = 13;
const SPACE: u8 = 32;
const QUOTE: u8 = 34;
const ZERO: u8 = 48;

// These mirror src/engine/delimited.ts.
const NUMBER = 0;
const WORD = 1;
const WHOLE = 3;
const POSITION = 0;
const LINE = 1;
const ROWS = 2;
const WORDS = 3;
const ODD = 4;
const BLANK = 5;
const WORD_SLOTS = 16384;

// The call in progress. These are Wasm globals, which belong to the instance and take no memory.
let text: usize = 0;
let end: usize = 0;
let separator: u8 = 0;
let decimal: u8 = 0;
let quotes = false;
let escapeMark: u8 = 0;
let spans: usize = 0;
let slots: usize = 0;
let odd: usize = 0;
let wordCount = 0;
let oddCount = 0;
let line = 0;
let unclosed = false;
let escaped = false;

function lanesOf(bytes: v128, byte: u8): v128 {
  return i8x16.eq(bytes, i8x16.splat(byte));
}

export function countLines(start: usize, length: i32): i32 {
  let count = 0;
  let all = i8x16.splat(0);
  for (let at = start; at < start + usize(length); at += 16) {
    const bytes = v128.load(at);
    const lone = v128.andnot(lanesOf(bytes, CR), lanesOf(v128.load(at, 1), LF));
    count += popcnt(i8x16.bitmask(v128.or(lanesOf(bytes, LF), lone)));
    all = v128.or(all, bytes);
  }
  return i8x16.bitmask(all) === 0 ? count : ~count;
}

function isLineEnd(byte: u8): bool {
  return byte === LF || byte === CR;
}

function isPadding(byte: u8): bool {
  return byte === SPACE || (byte === TAB && separator !== TAB);
}

function skipPadding(from: usize): usize {
  let at = from;
  while (isPadding(load<u8>(at))) at++;
  return at;
}

/** The first line end, or any of three other bytes. The text ends in a line end, so there is one. */
function find(from: usize, a: u8, b: u8, c: u8): usize {
  let at = from - 16;
  let found = 0;
  while (found === 0) {
    at += 16;
    const bytes = v128.load(at);
    const ends = v128.or(lanesOf(bytes, LF), lanesOf(bytes, CR));
    found = i8x16.bitmask(v128.or(v128.or(ends, lanesOf(bytes, a)), v128.or(lanesOf(bytes, b), lanesOf(bytes, c))));
  }
  return at + usize(ctz(found));
}

function passLineEnd(at: usize): usize {
  line++;
  return at + 1 + usize(load<u16>(at) === u16(CR) + 256 * u16(LF));
}

/** The quote that closes a cell, or 0. Sets `escaped` if it passes an escape. */
function findClosing(from: usize): usize {
  escaped = false;
  for (let at = from; at < end; ) {
    at = find(at, QUOTE, QUOTE, escapeMark);
    const byte = load<u8>(at);
    const next = load<u8>(at, 1);
    if (isLineEnd(byte)) at = passLineEnd(at);
    else if (byte === QUOTE && (escapeMark !== QUOTE || next !== QUOTE)) return at;
    else if (isLineEnd(next)) return 0;
    else {
      escaped = true;
      at += 2;
    }
  }
  unclosed = true;
  return 0;
}

/** Up to 8 bytes, with zeros in place of those from `to` on. */
function chunkAt(from: usize, to: usize): u64 {
  return to - from >= 8 ? load<u64>(from) : load<u64>(from) & ((u64(1) << (u64(to - from) << 3)) - 1);
}

function isWord(word: i32, from: usize, to: usize): bool {
  const start = text + usize(intAt(spans, 2 * word));
  const stop = text + usize(intAt(spans, 2 * word + 1));
  if (stop - start !== to - from) return false;
  for (let at: usize = 0; at < to - from; at += 8)
    if (chunkAt(start + at, stop) !== chunkAt(from + at, to)) return false;
  return true;
}

/** A number for these bytes. Once the table is half full, new words are no longer remembered. */
function intern(from: usize, to: usize): i32 {
  let hash: u64 = 0;
  for (let at = from; at < to; at += 8) hash = (rotl<u64>(hash, 23) ^ chunkAt(at, to)) * 0x1e3779b97f4a7c15;
  let slot = i32(hash >> 50);
  for (; intAt(slots, slot) >= 0; slot = (slot + 1) & (WORD_SLOTS - 1)) {
    if (isWord(intAt(slots, slot), from, to)) return intAt(slots, slot);
  }
  if (wordCount < WORD_SLOTS / 2) setInt(slots, slot, wordCount);
  setInt(spans, 2 * wordCount, i32(from - text));
  setInt(spans, 2 * wordCount + 1, i32(to - text));
  return wordCount++;
}

/** Whether a number has a leading zero, a decimal mark, or more digits than a float is sure to keep. */
function isNotWhole(from: usize, to: usize): bool {
  const length = i32(to - from);
  const marks = i8x16.bitmask(lanesOf(v128.load(from), decimal)) & ((1 << length) - 1);
  return (marks | i32(length > 15) | (i32(length > 1) & i32(load<u8>(from) === ZERO))) !== 0;
}

/** Reads any plain cell into `out`, which is cell `index`. Returns where its separator should be, or 0. */
function readCell(start: usize, kind: i32, out: usize, index: i32): usize {
  const runs = separator === SPACE;
  let from = skipPadding(start);
  let to: usize;
  let next: usize;
  if (quotes && load<u8>(from) === QUOTE) {
    to = findClosing(++from);
    if (to === 0) return 0;
    if (escaped) from--;
    next = runs ? to + 1 : skipPadding(to + 1);
  } else {
    next = find(from, separator, runs ? TAB : separator, quotes ? QUOTE : separator);
    to = next;
    while (to > from && load<u8>(to - 1) === SPACE) to--;
  }
  if (runs && from === to) return 0;
  if (kind === WORD) store<f64>(out, f64(intern(from, to)));
  if (kind !== NUMBER && kind !== WHOLE) return next;
  const value = from < to && !(kind === WHOLE && isNotWhole(from, to)) ? readLong(from, to, decimal) : NaN;
  store<f64>(out, value);
  if (from < to && value !== value) {
    setInt(odd, 2 * oddCount, index);
    setInt(odd, 2 * oddCount++ + 1, intern(from, to));
  }
  return next;
}

/** Reads one record into the cells from `first` on, `stride` apart. Returns where the next one starts, or 0. */
function readRecord(start: usize, kinds: usize, cols: i32, cells: usize, first: i32, stride: i32): usize {
  const between = separator;
  const marks = i8x16.splat(decimal);
  let at = start;
  for (let j = 0, index = first; j < cols; j++, index += stride) {
    const kind = intAt(kinds, j);
    const out = cells + (usize(index) << 3);
    let next = kind === NUMBER || kind === WHOLE ? inline.always(readShort(at, marks, out)) : 0;
    if (kind === WHOLE && next !== 0 && inline.always(isNotWhole(at, next))) next = 0;
    if (next === 0 || load<u8>(next) !== between) {
      if (next === 0 || !isLineEnd(load<u8>(next))) next = readCell(at, kind, out, index);
      if (next === 0) return 0;
      const stop = load<u8>(next);
      if (isLineEnd(stop)) return j === cols - 1 ? passLineEnd(next) : 0;
      if (stop !== between && !(stop === TAB && between === SPACE)) return 0;
    }
    at = next + 1;
  }
  while (load<u8>(at) === between || isPadding(load<u8>(at))) at++;
  return isLineEnd(load<u8>(at)) ? passLineEnd(at) : 0;
}

export function splitRecords(
  start: usize,
  length: i32,
  separatorByte: u8,
  decimalByte: u8,
  escapeByte: u8,
  kinds: usize,
  cols: i32,
  capacity: i32,
  cells: usize,
  lines: usize,
  wordSpans: usize,
  wordSlots: usize,
  oddCells: usize,
  cursor: usize,
): bool {
  text = start;
  end = start + usize(length);
  assert(load<u8>(end) === LF, "A line end must follow the text, or a search could run past it.");
  separator = separatorByte;
  decimal = decimalByte;
  quotes = escapeByte !== 0;
  escapeMark = escapeByte;
  spans = wordSpans;
  slots = wordSlots;
  odd = oddCells;
  wordCount = intAt(cursor, WORDS);
  oddCount = 0;
  line = intAt(cursor, LINE);
  unclosed = false;
  let rows = intAt(cursor, ROWS);
  setInt(cursor, ODD, 0);
  for (let at = start + usize(intAt(cursor, POSITION)); at < end; ) {
    let first = at;
    let quoted = false;
    for (
      let byte = load<u8>(first);
      byte === separator || isPadding(byte) || byte === QUOTE;
      byte = load<u8>(++first)
    ) {
      quoted = quoted || byte === QUOTE;
    }
    if (isLineEnd(load<u8>(first))) {
      if (quoted) break;
      if (intAt(cursor, BLANK) < 0) setInt(cursor, BLANK, rows);
      at = passLineEnd(first);
    } else {
      if (rows === capacity) break;
      setInt(lines, rows, line);
      at = readRecord(at, kinds, cols, cells, rows++, capacity);
      if (at === 0) break;
    }
    setInt(cursor, POSITION, i32(at - start));
    setInt(cursor, LINE, line);
    setInt(cursor, ROWS, rows);
    setInt(cursor, ODD, oddCount);
  }
  setInt(cursor, WORDS, wordCount);
  return unclosed;
}
