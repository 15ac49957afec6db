/** Whether this byte is an LF, or a CR that no LF follows. */
export function endsLine(text: Uint8Array, at: number): boolean {
  return text[at] === 10 || (text[at] === 13 && text[at + 1] !== 10);
}

export function lineEndsIn(text: Uint8Array, from: number, to: number): number {
  let count = 0;
  for (let at = from; at < to; at++) if (endsLine(text, at)) count++;
  return count;
}
