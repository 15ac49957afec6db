import type { NumberColumn } from "../../data/column.js";
import type { Label } from "../../data/labels.js";
import type { Table } from "../../data/table.js";
import { show } from "../../errors.js";
import { advice, type Message, option, worded } from "../../messages.js";

/** Per column. A column with more categories than this is no longer watched for new ones. */
const REMEMBERED = 10_000;
/** This many different fractions are measurements. */
const MANY_FRACTIONS = 200;
const LONGEST_CODE = 2 ** 64;
const MOST_WARNINGS = 10;

/** Finds categories that are probably meant as something else: another's spelling, or numbers. And the reverse. */
export class CategoryChecker {
  readonly #columns = new Map<string, { spellings: Map<string, string>; fractions: number }>();
  /** By their text, since every batch may give the same one. */
  readonly #warnings = new Map<string, Message>();

  /** Columns of numbers that need no more watching for long codes. */
  readonly #settled = new Set<string>();

  add(batch: Table): void {
    for (const column of batch.columns) {
      if (column.type === "categorical") this.addValues(column.name, column.dictionary);
      else if (column.type === "number" && !this.#settled.has(column.name)) this.#addNumbers(column);
    }
  }

  /** Among whole numbers, one that has been rounded may be a code. A fraction shows that they are measurements. */
  #addNumbers({ name, values }: NumberColumn): void {
    for (let r = 0; r < values.length; r++) {
      const value = values[r];
      if ((value | 0) === value || Number.isSafeInteger(value) || Number.isNaN(value)) continue;
      this.#settled.add(name);
      if (Number.isInteger(value) && Math.abs(value) <= LONGEST_CODE) {
        const retype = option("types", { [name]: "categorical" });
        this.#warn(
          name,
          advice`has whole numbers past 2^53, which are rounded. If they are codes, learn them with ${retype}.`,
        );
      }
      return;
    }
  }

  addValues(name: string, values: readonly Label[]): void {
    const column = this.#columns.get(name) ?? { spellings: new Map<string, string>(), fractions: 0 };
    const { spellings } = column;
    this.#columns.set(name, column);
    for (const word of values) {
      if (typeof word !== "string") continue;
      const key = word.normalize("NFKC").toLowerCase().replace(/\.$/, "");
      const earlier = spellings.get(key);
      if (earlier === undefined) {
        if (spellings.size < REMEMBERED) spellings.set(key, word);
        if (/^-?\d+[.,]\d+$/.test(word) && ++column.fractions === MANY_FRACTIONS) {
          this.#warn(
            name,
            advice`is read as categories, but many are numbers such as ${word}. If its words mark gaps, list them under ${option("na")}.`,
          );
        }
      } else if (earlier !== word) {
        this.#warn(
          name,
          `has both ${show(earlier)} and ${show(word)}, which count as different. If they are the same, spell them alike.`,
        );
      }
    }
  }

  #warn(name: string, problem: Message): void {
    if (this.#warnings.size === MOST_WARNINGS) return;
    const warning = advice`Column ${show(name)} ${problem}`;
    this.#warnings.set(worded(warning), warning);
  }

  warnings(): Message[] {
    return [...this.#warnings.values()];
  }
}
