import { withRoom } from "../../data/take.js";
import { engine } from "../../engine/backend.js";
import type { Tally } from "../../parameters/tally.js";
import { countDocument } from "../../parameters/tokens.js";
import { addWords, scoreWords } from "../../parameters/words.js";
import type { KnownWordsTerm } from "./known-words.js";
import { Ngrams } from "./ngrams.js";

/** By code, a guess at its place among a document's words, which may be left from any other document. */
let places = /* @__PURE__ */ new Int32Array(0);

/** `scoreWords` with no string made for any word, unless words are to be named or unknown ones score. */
export function scoreDocument(term: KnownWordsTerm, tally: Tally): void {
  const document = tally.row[term.column];
  if (tally.shareOf || term.unknown || typeof document !== "string") {
    scoreWords(term, tally);
    return;
  }
  const picks: number[] = [];
  const counts: number[] = [];
  engine().scratch.frame(() => {
    const ngrams = new Ngrams(term.tokenizing, (count) => {
      const [units, starts, ends, hashes] = [
        ngrams.units.array,
        ngrams.starts.array,
        ngrams.ends.array,
        ngrams.hashes.array,
      ];
      for (let i = 0; i < count; i++) {
        const code = term.words.find(units, starts[i], ends[i], hashes[i]);
        if (code < 0) continue;
        if (code >= places.length) places = withRoom(places, code + 1);
        const place = places[code];
        if (place >= picks.length || picks[place] !== code) {
          places[code] = picks.push(code) - 1;
          counts.push(1);
        } else if (!term.tokenizing.binary) counts[place]++;
      }
    });
    countDocument(ngrams, document, term.tokenizing);
    ngrams.flush();
  });
  addWords(term, picks, counts, tally.sums);
}
