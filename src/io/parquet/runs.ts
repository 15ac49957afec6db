import { readVarInt } from "hyparquet/src/thrift.js";

/** Four bytes hold a number of this many bits, wherever in the first of them it starts. */
const WORD_BITS = 25;

/**
 * Fills `out` from Parquet's hybrid encoding, in which a run is either one number to repeat, or groups of eight packed
 * numbers of `width` bits. Throws if the bytes end too soon, or a number is not below `limit`.
 */
export function readRuns(bytes: Uint8Array, width: number, limit: number, out: Int32Array): void {
  // The padding lets the last number be loaded as the others are.
  const padded = new Uint8Array(bytes.length + 8);
  padded.set(bytes);
  const reader = { view: new DataView(padded.buffer), offset: 0 };
  for (let done = 0; done < out.length; ) {
    const header = readVarInt(reader) >>> 0;
    const isPacked = (header & 1) === 1;
    const length = isPacked ? 8 * (header >>> 1) : header >>> 1;
    const end = Math.min(done + length, out.length);
    const stored = isPacked ? end - done : 1;
    if (!(width < 32) || reader.offset + (stored * width) / 8 > bytes.length) throw new Error("a page is cut off");
    if (unpack(reader.view, reader.offset, width, out, done, done + stored) >= limit) {
      throw new Error("a page has a code that its dictionary lacks");
    }
    if (!isPacked) out.fill(out[done], done, end);
    reader.offset += Math.ceil((stored * width) / 8);
    done = end;
  }
}

/** Writes numbers to `out` from `from` up to `to`, and returns the largest. */
function unpack(view: DataView, offset: number, width: number, out: Int32Array, from: number, to: number): number {
  const mask = ~(-1 << width);
  let largest = 0;
  for (let i = from, at = offset, bit = 0; i < to; i++) {
    let word = view.getInt32(at, true) >>> bit;
    if (width > WORD_BITS && bit > 0) word |= view.getUint8(at + 4) << (32 - bit);
    const value = word & mask;
    out[i] = value;
    if (value > largest) largest = value;
    at += (bit + width) >> 3;
    bit = (bit + width) & 7;
  }
  return largest;
}
