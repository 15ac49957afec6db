import type { Table } from "../../data/table.js";
import { range } from "../../data/take.js";
import { isArrow } from "../../io/arrow.js";
import { type ByteSource, chunksOf } from "../../io/bytes.js";
import type { BlockPool } from "../../io/delimited/reader.js";
import { type OpenTable, openTable } from "../../io/open.js";
import { checkReadOptions, FILE_OPTIONS, type Progress, type ReadOptions } from "../../io/options.js";
import { type Message, worded } from "../../messages.js";
import type { AnyModel } from "../../models/estimator.js";
import { namesIn, pick } from "../../option-table.js";
import { isBuiltIn } from "../../realms.js";
import type { Source, SourceOptions } from "../options/columns.js";

/** The key under which the command adds what only it has to a workflow's options. It is not public. */
export const HOST = Symbol("host");

export interface Host {
  /** Threads that parse delimited text. */
  readonly pool?: BlockPool;
}

/** Where each row will be given a probability for every class, a batch is cut down to about this many. */
const BATCH_PROBABILITIES = 2 ** 21;

async function* cut(batches: AsyncIterable<Table>, mostRows: number): AsyncGenerator<Table, void, undefined> {
  for await (const batch of batches) {
    const rows = range(batch.rows);
    if (batch.rows <= mostRows) yield batch;
    else
      for (let first = 0; first < batch.rows; first += mostRows)
        yield batch.take(rows.subarray(first, first + mostRows));
  }
}

/** A source, with the options for reading it. */
export class Input {
  /** Whether the source may be opened more than once. */
  readonly rereadable: boolean;
  /** The share of its bytes that the latest pass has read, where their number is known. */
  shareRead: number | undefined;
  readonly #source: Source;
  readonly #reading: ReadOptions;
  readonly #onProgress: SourceOptions["onProgress"];
  readonly #wording: SourceOptions["wording"];
  readonly #host: Host;
  readonly #proba: boolean;
  #passes = 0;

  constructor(source: Source, options: SourceOptions & { readonly proba?: boolean; readonly [HOST]?: Host }) {
    this.#reading = checkReadOptions(pick(options, namesIn(FILE_OPTIONS)));
    this.#source = source;
    this.#proba = options.proba ?? false;
    this.#onProgress = options.onProgress;
    this.#wording = options.wording;
    this.#host = options[HOST] ?? {};
    this.rereadable =
      typeof source === "function" ||
      source instanceof Blob ||
      isBuiltIn(source, "ArrayBuffer") ||
      ArrayBuffer.isView(source) ||
      isArrow(source);
  }

  /** The source in a form that can be read again. One that cannot is taken into memory. */
  async kept(): Promise<Source> {
    if (this.rereadable) return this.#source;
    const parts: Blob[] = [];
    for await (const chunk of chunksOf(this.#source as ByteSource, this.#reading))
      parts.push(new Blob([chunk as BlobPart]));
    return new Blob(parts);
  }

  /** Opens the source, for `model` if one is given, and calls `prepare`. If that throws, the source is closed. */
  async open<Prepared>(prepare: (file: OpenTable) => Prepared, model?: AnyModel): Promise<Prepared> {
    const pass = ++this.#passes;
    const onProgress = (progress: Progress): void => {
      this.shareRead = progress.total && progress.bytes / progress.total;
      this.#onProgress?.({ ...progress, pass });
    };
    const source = typeof this.#source === "function" ? await this.#source() : this.#source;
    const file = await openTable(source, { ...this.#reading, model, onProgress }, this.#host.pool);
    try {
      if (!(model && this.#proba)) return prepare(file);
      const mostRows = Math.ceil(BATCH_PROBABILITIES / model.classes.length);
      return prepare({ ...file, batches: () => cut(file.batches(), mostRows) });
    } catch (error) {
      await file.close();
      throw error;
    }
  }

  /** Writes warnings as text, with their remedies in the caller's wording. */
  word(warnings: readonly Message[]): string[] {
    return warnings.map((warning) => worded(warning, this.#wording));
  }
}
