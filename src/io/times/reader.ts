// Dates, times of day and durations. Every format hands them over as words, and each different word is read once.

import type { CellType, CodedColumn, Column, NumberColumn } from "../../data/column.js";
import type { Table } from "../../data/table.js";
import { fail, show } from "../../errors.js";
import { advice, type Message, option } from "../../messages.js";
import type { CellReader } from "../columns/cells.js";
import { type Sample, sampleIn } from "../columns/infer.js";
import { areClocks, areDates, type DateEvidence, dateEvidence, hasSeconds } from "./infer.js";
import { clockSeconds, DATE_ORDERS, type DateOrder, dateSeconds } from "./spellings.js";

/** How one column's words become seconds. */
interface Spelling {
  /** It is NaN for a word that does not follow the spelling. */
  seconds(word: string): number;
  /** Why such a word is refused. */
  problem(word: string): Message;
}

export class TimeReader {
  /** By column, why dates stay categories. */
  readonly doubts = new Map<string, Message>();
  readonly #reader: CellReader;
  readonly #order: DateOrder | undefined;
  /** By column, once it has shown a value. */
  readonly #dates = new Map<string, Spelling>();
  readonly #clocks = new Map<string, Spelling>();

  /** `order` is for the columns whose own cells leave it open. */
  constructor(reader: CellReader, order: DateOrder | undefined) {
    this.#reader = reader;
    this.#order = order;
  }

  /** The type of a column of dates, times or durations. Any other column gives nothing. */
  infer(name: string, sample: Sample): CellType | undefined {
    const evidence = dateEvidence(sample);
    if (!areDates(evidence, sample, this.#reader)) return this.holdsClocks(name, sample) ? "number" : undefined;
    if (!evidence.example || this.#orderFor(evidence)) return "date";
    this.doubts.set(name, advice`Column ${show(name)} is read as categories: ${inDoubt(evidence.example)}`);
    return "categorical";
  }

  /** Whether a column of numbers spells them as times of day or durations. */
  holdsClocks(name: string, sample: Sample): boolean {
    if (!this.#clocks.has(name) && areClocks(sample, this.#reader)) this.#clocks.set(name, clockSpelling(sample));
    return this.#clocks.has(name);
  }

  /** A column of dates, from its words. `first` is the sample of the file's start. */
  dates(column: CodedColumn, batch: Table, first: Sample): Column {
    let spelling = this.#dates.get(column.name);
    if (!spelling) {
      const early = dateEvidence(first);
      const evidence = early.values > 0 ? early : dateEvidence(sampleIn(column));
      spelling = dateSpelling(this.#orderFor(evidence));
      if (evidence.values > 0) this.#dates.set(column.name, spelling);
    }
    return { ...this.#read(column, batch, spelling), isDate: true };
  }

  /** A column that `holdsClocks`, from its words. */
  clocks(column: CodedColumn, batch: Table): Column {
    return this.#read(column, batch, this.#clocks.get(column.name) as Spelling);
  }

  #orderFor({ orders }: DateEvidence): DateOrder | undefined {
    return orders.length === 1 ? orders[0] : orders.find((order) => order === this.#order);
  }

  #read({ name, codes, dictionary }: CodedColumn, batch: Table, spelling: Spelling): NumberColumn {
    const seconds = dictionary.map((cell, code) => {
      const word = String(cell);
      const value = spelling.seconds(word);
      const isMarked = this.#reader.isGap(word);
      if (isMarked || !Number.isNaN(value)) return isMarked ? Number.NaN : value;
      const place = `${batch.where(codes.indexOf(code))}, column ${show(name)}`;
      return fail("INVALID_FILE", advice`${place}: ${spelling.problem(word)}`);
    });
    const values = new Float64Array(codes.length);
    for (let r = 0; r < values.length; r++) values[r] = codes[r] < 0 ? Number.NaN : seconds[codes[r]];
    return { name, type: "number", values };
  }
}

function inDoubt(word: string): Message {
  const orders = advice`${option("dates", "dmy")}, mdy or ymd`;
  return advice`${show(word)} is a date, but no cell says which of its numbers is the day. Pass ${orders}.`;
}

function unlike(word: string, kind: string): Message {
  return advice`${show(word)} is not ${kind}, as the column's other cells are. Fix the cell, or list it under ${option("na")}.`;
}

function dateSpelling(order: DateOrder | undefined): Spelling {
  const needsOrder = (word: string): boolean => DATE_ORDERS.some((each) => !Number.isNaN(dateSeconds(word, each)));
  return {
    seconds: (word) => dateSeconds(word, order),
    problem(word) {
      if (!needsOrder(word)) return unlike(word, "a date");
      return order ? unlike(word, `a date in the order ${order}`) : inDoubt(word);
    },
  };
}

function clockSpelling(sample: Sample): Spelling {
  const withSeconds = [...sample.keys()].some((cell) => hasSeconds(String(cell)));
  return {
    seconds: (word) => (hasSeconds(word) === withSeconds ? clockSeconds(word) : Number.NaN),
    problem: (word) => unlike(word, withSeconds ? "hours:minutes:seconds" : "hours:minutes"),
  };
}
