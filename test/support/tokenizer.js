// The rule that splits text into terms, written with strings and regular expressions. Models must find the same terms.

const ASCII = /^[\0-\x7f]*$/;
const ASCII_WORD = /\w{2,}/g;
const RUN = /[\p{L}\p{M}\p{N}_]+/gu;
/** Captures a stretch in scripts written without spaces, with the length and repeat marks that Japanese shares. */
const UNSPACED = /((?:[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}ー〆]\p{M}*)+)/u;

const EMOJI = /([⌚⌛⏩-⏺☀-❧➔-➿⭐⭕\u{1f1e6}-\u{1f1ff}\u{1f300}-\u{1f3fa}\u{1f400}-\u{1faff}])/u;

function unicodeWords(text, legacy) {
  if (legacy) return letterWords(text, () => false);
  const plain = text.replace(/i\u0307|ı/g, "i").replace(/\ufe0f/g, "");
  const isSyllable = (stretch) => /^[가-힣]$/.test(stretch);
  return plain.split(EMOJI).flatMap((part, i) => (i % 2 === 1 ? part : letterWords(part, isSyllable)));
}

function letterWords(text, standsAlone) {
  const words = [];
  for (const run of text.match(RUN) ?? []) {
    // Splitting on a capture alternates spaced and unspaced stretches.
    for (const [i, stretch] of run.split(UNSPACED).entries()) {
      if (i % 2 === 0) {
        if (stretch.length > 2 || Array.from(stretch).length === 2 || standsAlone(stretch)) words.push(stretch);
        continue;
      }
      const characters = Array.from(stretch);
      if (characters.length === 1) words.push(stretch);
      for (let at = 1; at < characters.length; at++) words.push(characters[at - 1] + characters[at]);
    }
  }
  return words;
}

function ngrams(units, least, most, glue) {
  if (most === 1) return units;
  const terms = [];
  for (let n = least; n <= most; n++) {
    for (let at = 0; at + n <= units.length; at++) terms.push(units.slice(at, at + n).join(glue));
  }
  return terms;
}

export function analyzerFor(options) {
  const { analyzer = "word", ngramRange: [least, most] = [1, 1], tokenizer } = options;
  return (document) => {
    const ascii = ASCII.test(document);
    const text = (ascii ? document : document.normalize("NFKC")).toLowerCase();
    if (analyzer === "char") return ngrams(Array.from(text.replace(/\s\s+/g, " ")), least, most, "");
    if (analyzer === "char_wb") {
      return (text.match(/\S+/g) ?? []).flatMap((word) => {
        const padded = Array.from(` ${word} `);
        return ngrams(padded, Math.min(least, padded.length), most, "");
      });
    }
    if (tokenizer) return ngrams(tokenizer(text).filter(Boolean), least, most, " ");
    return ngrams(ascii ? (text.match(ASCII_WORD) ?? []) : unicodeWords(text, options.legacyWords), least, most, " ");
  };
}
