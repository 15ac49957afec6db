// Array access by element. Every helper is small enough for the optimiser to inline.

export function intAt(array: usize, index: i32): i32 {
  return load<i32>(array + (usize(index) << 2));
}

export function setInt(array: usize, index: i32, value: i32): void {
  store<i32>(array + (usize(index) << 2), value);
}

export function floatAt(array: usize, index: i32): f64 {
  return load<f64>(array + (usize(index) << 3));
}

export function addTo(pointer: usize, value: f64): void {
  store<f64>(pointer, load<f64>(pointer) + value);
}

export function sumLanes(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

/** Loads two columns, or the last one beside a zero when the row ends after it. */
export function loadPair(pointer: usize, rowEnd: usize): v128 {
  return pointer + 8 < rowEnd ? v128.load(pointer) : v128.load64_zero(pointer);
}
