// Splits the plain records of delimited text straight into columns, and stops at the first one that is not plain.

import { readAmount, UNIT_BYTES } from "./lib/amounts";
import { intern, openWords, wordCount } from "./lib/interning";
import { floatAt, intAt, setInt } from "./lib/memory";
import { readLong, readShort } from "./lib/numbers";

const TAB: u8 = 9;
const LF: u8 = 10;
const CR: u8 = 13;
const SPACE: u8 = 32;
const QUOTE: u8 = 34;
const ZERO: u8 = 48;

// These mirror src/engine/delimited/contract.ts.
const NUMBER = 0;
const WORD = 1;
const WHOLE = 3;
const AMOUNT = 4;
const POSITION = 0;
const LINE = 1;
const ROWS = 2;
const WORDS = 3;
const ODD = 4;
const BLANK = 5;

const RETURNS = memory.data<u8>([13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13], 16);
const QUOTES = memory.data<u8>([34, 34, 34, 34, 34, 34, 34, 34, 34, 34, 34, 34, 34, 34, 34, 34], 16);

// The call in progress. These are Wasm globals, which belong to the instance and take no memory.
let end: usize = 0;
let separator: u8 = 0;
let decimal: u8 = 0;
let quotes = false;
let escapeMark: u8 = 0;
let odd: usize = 0;
let units: usize = 0;
let oddCount = 0;
let line = 0;
let reached: usize = 0;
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

export function isUtf8(start: usize, length: i32): bool {
  for (let at = start; at < start + usize(length); ) {
    const high = i8x16.bitmask(v128.load(at));
    if (high === 0) {
      at += 16;
      continue;
    }
    at += usize(ctz(high));
    if (at >= start + usize(length)) break;
    const lead = u32(load<u8>(at++));
    if (lead < 0xc2 || lead > 0xf4) return false;
    // The second byte's range rules out overlong forms, surrogates, and whatever lies past U+10FFFF.
    const second = u32(load<u8>(at++));
    if (second < u32(lead === 0xe0 ? 0xa0 : lead === 0xf0 ? 0x90 : 0x80)) return false;
    if (second > u32(lead === 0xed ? 0x9f : lead === 0xf4 ? 0x8f : 0xbf)) return false;
    if (lead >= 0xe0 && (load<u8>(at++) & 0xc0) !== 0x80) return false;
    if (lead >= 0xf0 && (load<u8>(at++) & 0xc0) !== 0x80) return false;
  }
  return true;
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

/** Whether a number has a leading zero, a decimal mark, or more digits than a float is sure to keep. */
function isNotWhole(from: usize, to: usize): bool {
  const length = i32(to - from);
  const marks = i8x16.bitmask(lanesOf(v128.load(from), decimal)) & ((1 << length) - 1);
  return (marks | i32(length > 15) | (i32(length > 1) & i32(load<u8>(from) === ZERO))) !== 0;
}

/** Reads any plain cell into `out`, which is cell `index`. Returns where its separator should be, or 0. */
function readCell(start: usize, kind: i32, column: i32, out: usize, index: i32): usize {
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
  if (kind !== NUMBER && kind < WHOLE) return next;
  let value: f64 = NaN;
  if (from < to && kind === AMOUNT) value = readAmount(from, to, units + usize(column * UNIT_BYTES));
  else if (from < to && !(kind === WHOLE && isNotWhole(from, to))) value = readLong(from, to, decimal);
  store<f64>(out, value);
  if (from < to && value !== value) {
    setInt(odd, 2 * oddCount, index);
    setInt(odd, 2 * oddCount++ + 1, intern(from, to));
  }
  return next;
}

/** A bit for each of 16 bytes that is a separator, a quote, or a control character as far as CR. */
function stopsAt(at: usize, separators: v128): i32 {
  const bytes = v128.load(at);
  const controls = i8x16.eq(i8x16.min_u(bytes, v128.load(RETURNS)), bytes);
  return i8x16.bitmask(v128.or(controls, v128.or(i8x16.eq(bytes, separators), i8x16.eq(bytes, v128.load(QUOTES)))));
}

/**
 * Reads short, bare numbers into cells `step` bytes apart, for as long as the columns from `kinds` to `kindsEnd` hold
 * numbers. Counts them, and sets `reached` to the separator or line end after the last. A cell's end is found apart from
 * its value, so the processor can start on the next cell while it is still working on this one.
 */
function readNumbers(start: usize, kinds: usize, kindsEnd: usize, cells: usize, step: usize): i32 {
  const separators = i8x16.splat(separator);
  const marks = i8x16.splat(decimal);
  let at = start;
  let column = kinds;
  for (let out = cells; column < kindsEnd; out += step) {
    const bytes = v128.load(at);
    const from = at + usize(load<u8>(at) === SPACE);
    let to = at + usize(ctz(i8x16.bitmask(i8x16.eq(bytes, separators))));
    if (column + 4 === kindsEnd)
      to = min(to, at + usize(ctz(i8x16.bitmask(v128.or(lanesOf(bytes, LF), lanesOf(bytes, CR))))));
    const kind = load<i32>(column);
    if (kind === NUMBER) {
      if (!inline.always(readShort(from, to, marks, out))) break;
    } else {
      if (kind !== WHOLE) break;
      if ((i32(to - from > 1) & i32(load<u8>(from) === ZERO)) !== 0) break;
      // No cell holds a separator, so with that for a mark a fraction is declined.
      if (!inline.always(readShort(from, to, separators, out))) break;
    }
    at = to + 1;
    column += 4;
  }
  reached = at - 1;
  return i32((column - kinds) >> 2);
}

/** Reads a bare word of up to 32 bytes into `out`, if it is wanted. Returns the separator or line end after it, or 0. */
function readBareWord(at: usize, kind: i32, out: usize): usize {
  const separators = i8x16.splat(separator);
  const from = at + usize(load<u8>(at) === SPACE);
  const to =
    at + usize(ctz(inline.always(stopsAt(at, separators)) | (inline.always(stopsAt(at + 16, separators)) << 16)));
  if (to <= from || load<u8>(from) === SPACE || load<u8>(to - 1) === SPACE) return 0;
  if (load<u8>(to) !== separator && !isLineEnd(load<u8>(to))) return 0;
  if (kind === WORD) store<f64>(out, f64(inline.always(intern(from, to))));
  return to;
}

/** Reads one record into the cells from `first` on, `stride` apart. Returns where the next one starts, or 0. */
function readRecord(start: usize, kinds: usize, cols: i32, cells: usize, first: i32, stride: i32): usize {
  const between = separator;
  let at = start;
  for (let j = 0; j < cols; j++) {
    const kind = intAt(kinds, j);
    const index = first + j * stride;
    const out = cells + (usize(index) << 3);
    let next: usize = 0;
    if (kind === NUMBER || kind === WHOLE) {
      const count = inline.always(
        readNumbers(at, kinds + (usize(j) << 2), kinds + (usize(cols) << 2), out, usize(stride) << 3),
      );
      if (count > 0) {
        j += count - 1;
        next = reached;
      }
    } else if (kind !== AMOUNT) next = inline.always(readBareWord(at, kind, out));
    if (next === 0) next = readCell(at, kind, j, out, index);
    if (next === 0) return 0;
    const stop = load<u8>(next);
    if (stop !== between) {
      if (isLineEnd(stop)) return j === cols - 1 ? passLineEnd(next) : 0;
      if (stop !== TAB || between !== SPACE) return 0;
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
  columnUnits: usize,
): bool {
  end = start + usize(length);
  assert(load<u8>(end) === LF, "A line end must follow the text, or a search could run past it.");
  separator = separatorByte;
  decimal = decimalByte;
  quotes = escapeByte !== 0;
  escapeMark = escapeByte;
  odd = oddCells;
  units = columnUnits;
  openWords(start, wordSpans, wordSlots, intAt(cursor, WORDS));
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

export function listWords(cells: usize, rows: i32, column: i32, metBy: usize, list: usize): i32 {
  let count = 0;
  for (let r = 0; r < rows; r++) {
    const word = i32(floatAt(cells, r));
    if (intAt(metBy, word) === column) continue;
    setInt(metBy, word, column);
    setInt(list, count++, word);
  }
  return count;
}

export function codeWords(cells: usize, rows: i32, codeOf: usize, codes: usize): void {
  for (let r = 0; r < rows; r++) setInt(codes, r, intAt(codeOf, i32(floatAt(cells, r))));
}
