const bits = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

/** `x` with its low `shift` bits all cleared, or all set. */
export function withLowBits(x: number, shift: number, set: boolean): number {
  if (shift === 0) return x + 0;
  const low = shift >= 32 ? -1 : ~(-1 << shift);
  const high = shift > 32 ? ~(-1 << (shift - 32)) : 0;
  bits.setFloat64(0, x);
  bits.setInt32(0, set ? bits.getInt32(0) | high : bits.getInt32(0) & ~high);
  bits.setInt32(4, set ? bits.getInt32(4) | low : bits.getInt32(4) & ~low);
  return bits.getFloat64(0) + 0;
}

export function sketchCellOf(x: number, shift: number): number {
  return withLowBits(x, shift, false);
}
