// The cells of a sketch: finding them, counting values into them, and uniting two lists of them.
//
// `work` holds a spare list, a hash table, a sorted copy of the cells and a tally. The hash table is open-addressed,
// and a slot holds 1 + the index of a cell, or 0. When cells move, the spare list takes their moves: -1, which is the
// place of NaN, and then the new index of each.

import { addTo, floatAt, intAt, setInt } from "./lib/memory";

const SLOT_BITS = 14;
// Byte offsets in `work`.
const TABLE: usize = 8 * 8192;
const SORTED: usize = TABLE + (2 << SLOT_BITS);
const TALLY: usize = SORTED + 8 * 8192;
const MANTISSA = 52;

function setFloat(array: usize, index: i32, value: f64): void {
  store<f64>(array + (usize(index) << 3), value);
}

/** Adding 0 makes one cell of -0 and 0. */
function cellOf(x: f64, shift: i32): f64 {
  return reinterpret<f64>(reinterpret<i64>(x) & (i64(-1) << shift)) + 0;
}

/** The slot that holds a cell, or the empty one where it belongs. Neighbouring cells are spread evenly. */
function slotOf(cell: f64, shift: i32, cells: usize, table: usize, bits: i32): usize {
  const key = reinterpret<u64>(cell) >> shift;
  let at = usize(((key ^ (key >> 32)) * 0x9e3779b97f4a7c15) >> (64 - bits));
  let entry = i32(load<u16>(table + (at << 1)));
  while (entry !== 0 && floatAt(cells, entry - 1) !== cell) {
    at = (at + 1) & ((1 << bits) - 1);
    entry = i32(load<u16>(table + (at << 1)));
  }
  return table + (at << 1);
}

/** A few values get a small table, which is quick to clear. */
function slotBits(most: i32): i32 {
  return min(SLOT_BITS, 36 - clz(most));
}

/** Moves cells to `shift`, keeps the first of each in its order, and makes their table. Gives how many are left. */
function hashCells(cells: usize, size: i32, shift: i32, bits: i32, work: usize): i32 {
  memory.fill(work + TABLE, 0, 2 << bits);
  let kept = 0;
  for (let i = 0; i < size; i++) {
    const cell = cellOf(floatAt(cells, i), shift);
    const slot = inline.always(slotOf(cell, shift, cells, work + TABLE, bits));
    if (load<u16>(slot) === 0) {
      setFloat(cells, kept++, cell);
      store<u16>(slot, kept);
    }
    setInt(work, i + 1, i32(load<u16>(slot)) - 1);
  }
  return kept;
}

/** A cell's bits, changed so that they ascend as it does. */
function rankAt(cells: usize, index: i32): u64 {
  const bits = load<i64>(cells + (usize(index) << 3));
  return bits ^ ((bits >> 63) | i64.MIN_VALUE);
}

/** Returns a copy, sorted by radix on those bytes above `shift` in which the cells differ. */
function sortedCopy(cells: usize, size: i32, shift: i32, work: usize): usize {
  const sorted = work + SORTED;
  const tally = work + TALLY;
  let differing: u64 = 0;
  for (let i = 1; i < size; i++) differing |= rankAt(cells, i) ^ rankAt(cells, 0);
  let from = cells;
  for (let low = shift; low < 64; low += 8) {
    if (((differing >> low) & 255) === 0) continue;
    const to = from === sorted ? work : sorted;
    memory.fill(tally, 0, 4 * 256);
    for (let i = 0; i < size; i++) {
      const digit = i32(rankAt(from, i) >> low) & 255;
      setInt(tally, digit, intAt(tally, digit) + 1);
    }
    for (let digit = 0, end = 0; digit < 256; digit++) {
      const start = end;
      end += intAt(tally, digit);
      setInt(tally, digit, start);
    }
    for (let i = 0; i < size; i++) {
      const digit = i32(rankAt(from, i) >> low) & 255;
      const place = intAt(tally, digit);
      setFloat(to, place, floatAt(from, i));
      setInt(tally, digit, place + 1);
    }
    from = to;
  }
  if (from !== sorted) memory.copy(sorted, from, usize(size) << 3);
  return sorted;
}

/** The smallest shift that leaves `limit` of more sorted cells than that. Each pair of neighbours joins at some shift. */
function fittingShift(cells: usize, size: i32, limit: i32, work: usize): i32 {
  const joins = work + TALLY;
  memory.fill(joins, 0, 4 * 64);
  for (let i = 1; i < size; i++) {
    const a = reinterpret<i64>(floatAt(cells, i - 1));
    const b = reinterpret<i64>(floatAt(cells, i));
    // Cells of opposite signs meet only at 0.
    const at = 64 - i32(clz((a ^ b) < 0 ? (a | b) & i64.MAX_VALUE : a ^ b));
    setInt(joins, at, intAt(joins, at) + 1);
  }
  let shift = 0;
  for (let left = size; left > limit && shift < MANTISSA; ) left -= intAt(joins, ++shift);
  return shift;
}

/** Writes the index of each pick's cell from `first` on, and stops at the first that has none, or at `count`. */
function placeKnown(
  values: usize,
  picks: usize,
  first: i32,
  count: i32,
  shift: i32,
  cells: usize,
  table: usize,
  bits: i32,
  places: usize,
): i32 {
  for (let at = usize(first) << 2; at < usize(count) << 2; at += 4) {
    const x = floatAt(values, load<i32>(picks + at));
    const entry = i32(load<u16>(inline.always(slotOf(cellOf(x, shift), shift, cells, table, bits))));
    if (entry === 0 && x === x) return i32(at >> 2);
    store<i32>(places + at, entry - 1);
  }
  return count;
}

function movePlaces(places: usize, count: i32, moves: usize): void {
  setInt(moves, 0, -1);
  for (let at = places; at < places + (usize(count) << 2); at += 4) store<i32>(at, intAt(moves, load<i32>(at) + 1));
}

/** Each value is searched for once. When the cells are coarsened or sorted, the places so far follow them. */
export function findCells(
  values: usize,
  picks: usize,
  count: i32,
  limit: i32,
  shifts: usize,
  cells: usize,
  places: usize,
  work: usize,
): i32 {
  const table = work + TABLE;
  const bits = slotBits(count);
  let shift = intAt(shifts, 0);
  let size = 0;
  hashCells(cells, size, shift, bits, work);
  for (let i = 0; ; i++) {
    i = inline.always(placeKnown(values, picks, i, count, shift, cells, table, bits, places));
    if (i === count) break;
    const x = floatAt(values, intAt(picks, i));
    if (abs(x) === Infinity) return -1;
    const cell = cellOf(x, shift);
    setInt(places, i, size);
    setFloat(cells, size++, cell);
    store<u16>(inline.always(slotOf(cell, shift, cells, table, bits)), size);
    // One more bit is nearly always enough, and needs no sorting.
    for (let tried = false; size > limit; tried = true) {
      shift = tried ? fittingShift(sortedCopy(cells, size, shift, work), size, limit, work) : shift + 1;
      size = hashCells(cells, size, shift, bits, work);
      movePlaces(places, i + 1, work);
    }
  }
  const sorted = sortedCopy(cells, size, shift, work);
  for (let i = 0; i < size; i++) {
    setInt(work, load<u16>(inline.always(slotOf(floatAt(sorted, i), shift, cells, table, bits))), i);
  }
  movePlaces(places, count, work);
  memory.copy(cells, sorted, usize(size) << 3);
  setInt(shifts, 0, shift);
  return size;
}

export function countCells(
  places: usize,
  picks: usize,
  count: i32,
  classOf: usize,
  weights: usize,
  step: i32,
  classes: i32,
  counts: usize,
): void {
  for (let i = 0; i < count; i++) {
    const r = intAt(picks, i);
    const index = intAt(places, i);
    if (index >= 0) addTo(counts + (usize(index * classes + intAt(classOf, r)) << 3), floatAt(weights, r & -step));
  }
}

/** `uniteCells` at one shift, however many cells that leaves. */
function unite(lists: usize, split: i32, length: i32, shift: i32, cells: usize, places: usize): i32 {
  let size = 0;
  let last: f64 = NaN;
  for (let i = 0, j = split; i < split || j < length; ) {
    const a = i < split ? cellOf(floatAt(lists, i), shift) : Infinity;
    const b = j < length ? cellOf(floatAt(lists, j), shift) : Infinity;
    let cell = a;
    // `min` would spend time on NaN and -0, which no cell is.
    if (b < a) cell = b;
    setFloat(cells, size, cell);
    size += i32(cell !== last);
    last = cell;
    if (a <= b) setInt(places, i++, size - 1);
    if (b <= a) setInt(places, j++, size - 1);
  }
  return size;
}

export function uniteCells(
  lists: usize,
  split: i32,
  length: i32,
  limit: i32,
  shifts: usize,
  cells: usize,
  places: usize,
  work: usize,
): i32 {
  const size = unite(lists, split, length, intAt(shifts, 0), cells, places);
  if (size <= limit) return size;
  setInt(shifts, 0, fittingShift(cells, size, limit, work));
  return unite(lists, split, length, intAt(shifts, 0), cells, places);
}

export function addCells(
  counts: usize,
  size: i32,
  classes: i32,
  places: usize,
  positions: usize,
  width: i32,
  sums: usize,
): void {
  for (let i = 0, from = counts; i < size; i++) {
    const row = sums + (usize(intAt(places, i) * width) << 3);
    for (let c = 0; c < classes; c++, from += 8) addTo(row + (usize(intAt(positions, c)) << 3), load<f64>(from));
  }
}
