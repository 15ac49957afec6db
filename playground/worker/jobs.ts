// What the page asks of its worker, and what comes back.

import type { BayesfoldError, Label } from "bayesfold";
import type { Report } from "bayesfold/report";
import type {
  CompareOptions,
  Inspection,
  InspectOptions,
  PredictOptions,
  TrainOptions,
  TrainResult,
  ValidateOptions,
  ValidationResult,
} from "bayesfold/workflows";

export interface Trained extends Omit<TrainResult, "model"> {
  /** The text of its file. */
  readonly model: string;
}

/** The first few rows. */
export interface Preview {
  readonly header: readonly string[];
  readonly rows: readonly (readonly (Label | null)[])[];
}

export interface Validated extends Pick<ValidationResult, "accuracy" | "baseline"> {
  readonly report: Report;
  readonly warnings: readonly string[];
}

export interface Scored {
  readonly csv: Blob;
  readonly rows: number;
  readonly preview: Preview;
  readonly warnings: readonly string[];
}

export type Row = Readonly<Record<string, Label | null>>;

export interface Lap {
  readonly task: string;
  /** In milliseconds. */
  readonly wasm: number;
  readonly reference: number;
}

export interface Jobs {
  inspect(file: File, options: InspectOptions): Promise<Inspection>;
  train(file: File, options: TrainOptions): Promise<Trained>;
  validate(file: File, options: ValidateOptions, comparing?: CompareOptions): Promise<Validated>;
  /** The text of the model's file, with a threshold. */
  decide(model: string, options: { threshold?: Map<string, number> }): Promise<string>;
  toModule(model: string): Promise<string>;
  /** The first row's cells in the columns that `keep` names. */
  firstRow(model: string, file: File, options: PredictOptions): Promise<Row>;
  score(model: string, file: File, options: PredictOptions): Promise<Scored>;
  race(): Promise<Lap[]>;
}

export type Reply =
  | { task: string; share?: number }
  | { result: unknown }
  | { error: Pick<BayesfoldError, "code" | "parts"> }
  | { failure: string };
