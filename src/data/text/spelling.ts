// Strings as the text kernels read them. `TextEncoder` would lose a lone surrogate, which an n-gram may hold.

import { LETTER, MARK, SEPARATOR, SYLLABLE, SYMBOL, UNSPACED, widthOf } from "../../engine/text/contract.js";
import { EMOJI, IN_WORD, KOREAN_SYLLABLES, UNSPACED_SCRIPTS } from "../../parameters/tokens.js";

/** The most bytes that one element of a string takes. */
export const WIDEST = 3;

const WORD_CHARACTER = /* @__PURE__ */ new RegExp(`[${IN_WORD}]`, "u");
const UNSPACED_CHARACTER = /* @__PURE__ */ new RegExp(`[${UNSPACED_SCRIPTS}]`, "u");
const SINGLE_WORD = /* @__PURE__ */ new RegExp(`[${EMOJI}${KOREAN_SYLLABLES}]`, "u");
/** By code point, its kind + 1, or 0 until it is met. */
let knownKinds: Uint8Array | undefined;

function kindOf(point: number, legacy?: boolean): number {
  knownKinds ??= new Uint8Array(0x110000);
  knownKinds[point] ||= classify(String.fromCodePoint(point)) + 1;
  const kind = knownKinds[point] - 1;
  if (!legacy) return kind;
  return kind === SYMBOL ? SEPARATOR : kind === SYLLABLE ? LETTER : kind;
}

export function classify(character: string): number {
  const isSingle = SINGLE_WORD.test(character);
  if (!WORD_CHARACTER.test(character)) return isSingle ? SYMBOL : SEPARATOR;
  if (isSingle) return SYLLABLE;
  if (UNSPACED_CHARACTER.test(character)) return UNSPACED;
  return /\p{M}/u.test(character) ? MARK : LETTER;
}

/** Writes `text` from `start` on, and returns where it ends. `kinds` takes the kind of each byte outside ASCII. */
export function spell(text: string, bytes: Uint8Array, start: number, kinds?: Uint8Array, legacy?: boolean): number {
  let at = start;
  for (let i = 0; i < text.length; i++) {
    const unit = text.charCodeAt(i);
    if (unit < 0x80) {
      bytes[at++] = unit;
      continue;
    }
    const point = text.codePointAt(i) as number;
    const width = point < 0x800 ? 2 : point < 0x10000 ? 3 : 4;
    for (let left = width - 1, lead = 0xf00 >> width; left >= 0; left--, lead = 0x80) {
      if (kinds) kinds[at] = kindOf(point, legacy);
      bytes[at++] = lead | ((point >> (6 * left)) & 0x3f);
    }
    if (width === 4) i++;
  }
  return at;
}

/** Characters whose folding depends on their neighbours, or on `legacy`: marks, Korean jamo, sigma and Turkish i. */
const IN_CONTEXT = /[\p{M}\p{Cs}\u1160-\u11ff\u03a3\u0130\u0131]/u;
/** By element of a string, what `foldingOf` gives, or 0 until it is met. */
let foldings: Int32Array | undefined;

/** A character's bytes once it is normalised, then its kind in bits 24 to 27, and then its width. Or else -1. */
function foldingOf(character: string): number {
  const normal = character.normalize("NFKC");
  if (normal.length !== 1 || IN_CONTEXT.test(normal)) return -1;
  const folded = normal.toLowerCase();
  const bytes = new Uint8Array(WIDEST);
  const width = spell(folded, bytes, 0);
  return bytes[0] | (bytes[1] << 8) | (bytes[2] << 16) | (classify(folded) << 24) | (width << 28);
}

/**
 * Does what `spell` does for a respelt document, by table, and writes up to 3 bytes past the end. Returns -1 if any
 * character cannot be folded alone.
 */
export function spellFolded(document: string, bytes: DataView, kinds: DataView): number {
  foldings ??= new Int32Array(0x10000);
  const table = foldings;
  const { length } = document;
  let at = 0;
  for (let i = 0; i < length; i++) {
    const unit = document.charCodeAt(i);
    let folding = table[unit];
    if (folding <= 0) {
      folding = table[unit] ||= foldingOf(document[i]);
      if (folding < 0) return -1;
    }
    bytes.setInt32(at, folding, true);
    kinds.setInt32(at, ((folding >> 24) & 15) * 0x010101, true);
    at += folding >> 28;
  }
  return at;
}

/** Runs `spell` backwards. */
export function read(bytes: Uint8Array, from: number, to: number): string {
  const points: number[] = [];
  for (let at = from; at < to; ) {
    // A call takes only so many arguments.
    if (points.length === 2 ** 16) return String.fromCodePoint(...points) + read(bytes, at, to);
    const width = widthOf(bytes[at]);
    let point = bytes[at++] & (0xff >> width);
    for (let left = width - 1; left > 0; left--) point = (point << 6) | (bytes[at++] & 0x3f);
    points.push(point);
  }
  return String.fromCodePoint(...points);
}
