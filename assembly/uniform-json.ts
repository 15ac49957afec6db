// Splits flat JSON records that all have the same keys. Whatever is not a plain number is left for JSON.parse to read.

import { intern, isWord, openWords, wordCount } from "./lib/interning";
import { intAt, setInt } from "./lib/memory";
import { digitAt, readLong, readShort } from "./lib/numbers";

const TAB: u8 = 9;
const LF: u8 = 10;
const CR: u8 = 13;
const SPACE: u8 = 32;
const QUOTE: u8 = 34;
const COMMA: u8 = 44;
const MINUS: u8 = 45;
const POINT: u8 = 46;
const COLON: u8 = 58;
const OPEN_LIST: u8 = 91;
const BACKSLASH: u8 = 92;
const CLOSE_LIST: u8 = 93;
const OPEN: u8 = 123;
const CLOSE: u8 = 125;

// These mirror src/engine/uniform-json/contract.ts.
const COLS = 0;
const LINE_ENDS = 1;
const WORDS = 2;

// The call in progress.
let end: usize = 0;
let line = 0;

function lanesOf(bytes: v128, byte: u8): v128 {
  return i8x16.eq(bytes, i8x16.splat(byte));
}

function skipSpace(from: usize): usize {
  let at = from;
  for (let byte = load<u8>(at); byte <= SPACE; byte = load<u8>(++at)) {
    if (byte === LF) line++;
    else if (byte !== SPACE && byte !== TAB && byte !== CR) break;
  }
  return at;
}

/** The byte after the string that opens at `from`, or 0. */
function passString(from: usize): usize {
  for (let at = from + 1; at < end; ) {
    const bytes = v128.load(at);
    const found = i8x16.bitmask(v128.or(lanesOf(bytes, QUOTE), lanesOf(bytes, BACKSLASH)));
    at += usize(ctz(found | 0x10000));
    if (found === 0) continue;
    if (load<u8>(at) === QUOTE) return at < end ? at + 1 : 0;
    at += 2;
  }
  return 0;
}

/** The first comma, closing brace, space or control character. The text is followed by one. */
function passBare(from: usize): usize {
  let at = from - 16;
  let found = 0;
  while (found === 0) {
    at += 16;
    const bytes = v128.load(at);
    const blanks = i8x16.le_u(bytes, i8x16.splat(SPACE));
    found = i8x16.bitmask(v128.or(blanks, v128.or(lanesOf(bytes, COMMA), lanesOf(bytes, CLOSE))));
  }
  return at + usize(ctz(found));
}

/** Reads a number that JSON allows into `out`, or tests false. A whole one of 16 digits, which may be a code, is declined. */
function readNumber(from: usize, to: usize, out: usize): bool {
  const first = from + usize(load<u8>(from) === MINUS);
  const lead = digitAt(first);
  if (lead > 9 || digitAt(to - 1) > 9 || (lead === 0 && digitAt(first + 1) <= 9)) return false;
  if (to - first <= 16 && inline.always(readShort(from, to, i8x16.splat(POINT), out))) return true;
  let mark = first;
  while (digitAt(mark) <= 9) mark++;
  if (mark === to || (load<u8>(mark) === POINT && digitAt(mark + 1) > 9)) return false;
  const value = readLong(from, to, POINT);
  store<f64>(out, value);
  return value === value;
}

/** Reads the value at `from` as cell `cell`. Returns the byte after it, or 0. */
function readValue(from: usize, cell: i32, numbers: usize, codes: usize): usize {
  const lead = load<u8>(from);
  if (lead === OPEN || lead === OPEN_LIST) return 0;
  const to = lead === QUOTE ? inline.always(passString(from)) : inline.always(passBare(from));
  if (to <= from) return 0;
  const isNumber = lead !== QUOTE && inline.always(readNumber(from, to, numbers + (usize(cell) << 3)));
  setInt(codes, cell, isNumber ? -1 : inline.always(intern(from, to)));
  return to;
}

export function splitObjects(
  start: usize,
  length: i32,
  inArray: bool,
  keys: usize,
  numbers: usize,
  codes: usize,
  lines: usize,
  spans: usize,
  slots: usize,
  counts: usize,
): i32 {
  end = start + usize(length);
  assert(load<u8>(end) === 0, "A zero must follow the text, or a search could run past it.");
  line = 0;
  openWords(start, spans, slots, 0);
  let rows = 0;
  let cols = 0;
  let cell = 0;
  for (let at = skipSpace(start); at < end; at = skipSpace(at + 1)) {
    if (inArray) {
      if (load<u8>(at) !== COMMA) return 0;
      at = skipSpace(at + 1);
    }
    if (load<u8>(at) !== OPEN) return 0;
    setInt(lines, rows, line);
    let j = 0;
    do {
      const from = inline.always(skipSpace(at + 1));
      if (rows === 0) {
        at = load<u8>(from) === QUOTE ? passString(from) : 0;
        if (at === 0) return 0;
        setInt(keys, cols++, intern(from, at));
      } else {
        if (j === cols) return 0;
        const key = intAt(keys, j);
        at = from + usize(intAt(spans, 2 * key + 1) - intAt(spans, 2 * key));
        if (at > end || !inline.always(isWord(key, from, at))) return 0;
      }
      at = inline.always(skipSpace(at));
      if (load<u8>(at) !== COLON) return 0;
      at = inline.always(readValue(inline.always(skipSpace(at + 1)), cell++, numbers, codes));
      if (at === 0) return 0;
      at = inline.always(skipSpace(at));
      j++;
    } while (load<u8>(at) === COMMA);
    if (load<u8>(at) !== CLOSE || j !== cols) return 0;
    rows++;
  }
  setInt(counts, COLS, cols);
  setInt(counts, LINE_ENDS, line);
  setInt(counts, WORDS, wordCount);
  return rows;
}

export function writeWords(start: usize, spans: usize, count: i32, out: usize): i32 {
  let at = out;
  for (let word = 0; word < count; word++) {
    const length = usize(intAt(spans, 2 * word + 1) - intAt(spans, 2 * word));
    store<u8>(at++, word === 0 ? OPEN_LIST : COMMA);
    memory.copy(at, start + usize(intAt(spans, 2 * word)), length);
    at += length;
  }
  store<u8>(at++, CLOSE_LIST);
  return i32(at - out);
}
