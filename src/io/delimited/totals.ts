import { endsLine } from "../../engine/delimited/line-ends.js";

const TOTAL = /^[\s",;|]*(?:grand )?(?:totals?|sum):?\s*(?:[",;|\t]|\s\d|$)/i;
const SPACE = 32;
const LONGEST_START = 200;

/** Where the last line that is not blank starts, if its first filled cell says that it holds totals. */
export function totalsLineIn(bytes: Uint8Array): number | undefined {
  let start = bytes.findLastIndex((byte) => byte > SPACE);
  if (start < 0) return undefined;
  while (start > 0 && !endsLine(bytes, start - 1)) start--;
  return TOTAL.test(new TextDecoder().decode(bytes.subarray(start, start + LONGEST_START))) ? start : undefined;
}
