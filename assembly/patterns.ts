// Rounds rows and spells them, so that no string is made for any cell.

const LARGEST: f64 = 4294967295;

function put(at: usize, character: i32): usize {
  store<u8>(at, character);
  return at + 1;
}

const QUOTE = 34;
const COMMA = 44;
const MINUS = 45;
const ZERO = 48;
const OPEN = 91;
const CLOSE = 93;
const NULL = 0x6c6c756e;

function putDigits(at: usize, value: u32): usize {
  let end = at + 1;
  for (let rest = value; rest >= 10; rest /= 10) end++;
  for (let to = end, rest = value; to > at; rest /= 10) put(--to, ZERO + (rest % 10));
  return end;
}

export function spellPatterns(block: usize, rows: i32, cols: i32, width: f64, text: usize): i32 {
  const rowBytes = usize(cols) << 3;
  let at = put(text, OPEN);
  for (let r = 0; r < rows; r++) {
    const start = r > 0 ? put(at, COMMA) : at;
    let missing = false;
    let declined = false;
    at = put(start, QUOTE);
    for (let cell = block + usize(r) * rowBytes, end = cell + rowBytes; cell < end; cell += 8) {
      const x = load<f64>(cell);
      const steps = floor(abs(x / width) + 0.5);
      if (steps <= LARGEST) {
        // Adding 2^52 leaves a whole number in the low 32 bits.
        const whole = u32(reinterpret<u64>(steps + 4503599627370496));
        put(at, MINUS);
        at += usize(x < 0) & usize(whole > 0);
        at = put(whole < 10 ? put(at, ZERO + whole) : putDigits(at, whole), COMMA);
      } else if (steps > LARGEST) declined = true;
      else missing = true;
    }
    if (declined) at = put(start, ZERO);
    else if (missing) {
      store<u32>(start, NULL);
      at = start + 4;
    } else put(at - 1, QUOTE);
  }
  return i32(put(at, CLOSE) - text);
}
