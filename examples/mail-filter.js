// A mail filter that starts from nothing, learns from its user, is corrected, and survives a restart.
//
//   node examples/mail-filter.js filter.json learn ham "Claim your free prize"
//   node examples/mail-filter.js filter.json correct spam "Claim your free prize"
//   node examples/mail-filter.js filter.json check "A prize for you"

import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { TextNB } from "bayesfold";

const OPPOSITE = { ham: "spam", spam: "ham" };

class MailFilter {
  #path;
  #model;

  constructor(path) {
    this.#path = path;
    this.#model = existsSync(path) ? TextNB.fromJSON(readFileSync(path, "utf8")) : new TextNB({ binary: true });
  }

  learn(message, label) {
    this.#model.partialFit([message], [label]);
    this.#save();
  }

  /** For a message that was learned under the other label. Otherwise `unlearn` throws, if the counts show it. */
  correct(message, label) {
    this.#model.unlearn([message], [OPPOSITE[label]]);
    this.learn(message, label);
  }

  /** The likelier label and its probability. Nothing until it has seen both kinds: a lone class is always certain. */
  check(message) {
    try {
      const [best, other] = this.#model.predictTop(message, 2);
      return other && best;
    } catch (error) {
      if (error.code === "NOT_FITTED") return undefined;
      throw error;
    }
  }

  /** A crash while writing leaves the last file whole. */
  #save() {
    writeFileSync(`${this.#path}.new`, JSON.stringify(this.#model));
    renameSync(`${this.#path}.new`, this.#path);
  }
}

const [path, action, ...rest] = process.argv.slice(2);

if (action === "check" && rest.length === 1) {
  const verdict = new MailFilter(path).check(rest[0]);
  console.log(verdict ? `${verdict.label} ${verdict.probability.toFixed(2)}` : "unsure");
} else if (["learn", "correct"].includes(action) && rest.length === 2 && Object.hasOwn(OPPOSITE, rest[0])) {
  const [label, message] = rest;
  new MailFilter(path)[action](message, label);
} else {
  console.error("Usage: mail-filter.js FILE check MESSAGE\n       mail-filter.js FILE learn|correct ham|spam MESSAGE");
  process.exitCode = 2;
}
