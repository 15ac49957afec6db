// What the page asks of its worker, and what comes back.

import type { Table } from "bayesfold";
import type { ReadOptions } from "bayesfold/io";
import type { Report } from "bayesfold/report";
import type { ValidateOptions } from "bayesfold/workflows";

export type ColumnType = Table["types"][number];

export interface Source {
  /** Changes whenever the file or the options do, so that the worker can keep the summary that it has. */
  readonly key: string;
  readonly file: File;
  readonly options: Pick<ReadOptions, "sheet" | "encoding" | "na" | "header" | "decimal"> & {
    readonly types: Readonly<Record<string, Exclude<ColumnType, "identifier">>>;
  };
}

export interface ColumnSummary {
  readonly name: string;
  readonly type: ColumnType;
  /** The different values in its first rows. */
  readonly values: readonly (string | number | boolean)[];
}

export interface Summary {
  readonly rows: number;
  readonly source: Table["source"];
  readonly columns: readonly ColumnSummary[];
  readonly sparseColumns: number | undefined;
  readonly firstRow: ReturnType<Table["row"]>;
}

export type Settings = Pick<ValidateOptions, "target" | "ignore" | "model" | "numeric" | "folds" | "seed">;

export interface Outcome {
  readonly report: Report;
  /** The model fitted on all the rows, as its file. */
  readonly model: string;
  readonly features: readonly string[];
}

export interface Lap {
  readonly task: string;
  /** In milliseconds. */
  readonly wasm: number;
  readonly reference: number;
}

export interface Jobs {
  read(source: Source): Promise<Summary>;
  validate(source: Source, settings: Settings): Promise<Outcome>;
  race(): Promise<Lap[]>;
}

export type Reply = { task: string; share?: number } | { result: unknown } | { error: string };
