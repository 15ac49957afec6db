import type { Table } from "../data/table.js";
import { show } from "../errors.js";

/** Per column. A column with more categories than this is no longer watched for new ones. */
const REMEMBERED = 10_000;
const MOST_WARNINGS = 10;

/** Finds categories that differ only by letter case or a final dot, and so are probably meant to be one. */
export class Lookalikes {
  readonly #spellings = new Map<string, Map<string, string>>();
  readonly #warnings = new Set<string>();

  add(batch: Table): void {
    for (const column of batch.columns) {
      if (column.type !== "categorical") continue;
      const spellings = this.#spellings.get(column.name) ?? new Map<string, string>();
      this.#spellings.set(column.name, spellings);
      for (const word of column.dictionary) {
        if (typeof word !== "string") continue;
        const key = word.toLowerCase().replace(/\.$/, "");
        const earlier = spellings.get(key) ?? word;
        if (spellings.size < REMEMBERED) spellings.set(key, earlier);
        if (earlier === word || this.#warnings.size === MOST_WARNINGS) continue;
        const both = `Column ${show(column.name)} has both ${show(earlier)} and ${show(word)}`;
        this.#warnings.add(`${both}, which count as different. If they are the same, spell them alike.`);
      }
    }
  }

  warnings(): string[] {
    return [...this.#warnings];
  }
}
