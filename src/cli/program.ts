import { Command, type Option } from "commander";
import { setBackend } from "../engine/backend.js";
import { plain } from "../report/escape.js";
import { VERSION } from "../version.js";
import { OVERRIDING_OPTIONS } from "../workflows/options/models.js";
import {
  COMPARE_OPTIONS,
  EVALUATE_OPTIONS,
  INSPECT_OPTIONS,
  PREDICT_OPTIONS,
  TRAIN_OPTIONS,
  TUNE_OPTIONS,
  VALIDATE_OPTIONS,
} from "../workflows/options/workflows.js";
import { compare } from "./commands/compare.js";
import { cv } from "./commands/cv.js";
import { evaluate } from "./commands/evaluate.js";
import { exportModel } from "./commands/export.js";
import { inspect } from "./commands/inspect.js";
import { merge } from "./commands/merge.js";
import { predict } from "./commands/predict.js";
import { train } from "./commands/train.js";
import { tune } from "./commands/tune.js";
import { withoutPasswords } from "./database/passwords.js";
import { COMMAND_OPTIONS, EXPORT_OPTIONS, flagsOf } from "./flags.js";

function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  bayesfold ${line}`).join("\n")}`;
}

/** `writeOut` takes the help and the version. */
export function createProgram(writeOut: (text: string) => void): Command {
  const program = new Command("bayesfold")
    .description(
      "Naive Bayes and cross-validation, with scikit-learn's numbers. Data is delimited text, JSON, JSON Lines, " +
        "Parquet, an .xlsx workbook, ARFF or LIBSVM, gzipped or not, or - for standard input.",
    )
    .version(VERSION)
    .exitOverride()
    .configureOutput({
      writeOut,
      outputError: (text, write) => write(withoutPasswords(text).split("\n").map(plain).join("\n")),
    })
    .hook("preAction", (_, command) => setBackend(command.opts().backend ?? "auto"))
    .addHelpText("after", examples("cv iris.csv", "train penguins.csv --target species -o model.json", "cv --help"));

  function add(usage: string, description: string, flags: Option[], ...lines: string[]): Command {
    const command = program
      .command(usage)
      .description(description)
      .addHelpText("after", examples(...lines));
    for (const flag of flags) command.addOption(flag);
    return command;
  }
  const { output, json, predictions, report, explain, jobs, backend, database, into } = COMMAND_OPTIONS;
  const modelFile = { ...output, help: "the model file" };

  add(
    "cv <data>",
    "cross-validate and report",
    flagsOf({ ...VALIDATE_OPTIONS, json, predictions, report, jobs, backend, database }),
    "cv iris.csv",
    "cv penguins.csv --target species --report report.html",
    "cv penguins.csv --target species --importance --learning-curve",
    "cv wdbc.data --target 2 --ignore 1 --folds loo --json",
    `cv "read_parquet('parts/*.parquet')" --database duckdb:`,
  ).action(cv);
  add(
    "compare <data>",
    "test whether one model is better than others",
    flagsOf({ ...COMPARE_OPTIONS, json, report, jobs, backend }),
    "compare penguins.csv --target species",
    "compare spam.csv --models blend,naive,binned --scoring logLoss --repeats 3",
  ).action(compare);
  add(
    "tune <data>",
    "search for the best model and settings",
    flagsOf({ ...TUNE_OPTIONS, output: { ...output, help: "save the winner" }, json, report, jobs, backend }),
    "tune spam.csv -o model.json",
    "tune spam.csv --numeric binned --bins 4,8,16 --nested",
    "tune messages.csv --ngrams 1,1-2 --min-count 1,2 --stop-words none,english.txt",
  ).action(tune);
  add(
    "train <data>",
    "fit a model and save it",
    flagsOf({ output: modelFile, ...TRAIN_OPTIONS, jobs, backend, database }, "output"),
    "train penguins.csv --target species -o model.json",
    "train tickets.csv --model complement --ngrams 1-2 --min-count 2 --prune -o model.json",
  ).action(train);
  add(
    "predict <model> <data>",
    "write a prediction for each row, as CSV or to a new table",
    flagsOf({
      ...PREDICT_OPTIONS,
      explain,
      json: { ...json, help: "write JSON Lines, with every cell exact" },
      output,
      jobs,
      backend,
      database,
      into,
    }),
    "predict model.json new.csv --keep id --proba > predictions.csv",
    "predict model.json test.csv --submission id -o submission.csv",
    "predict model.json orders --database postgres://me@localhost/shop --into scored_orders",
  ).action(predict);
  add(
    "evaluate <model> <data>",
    "score a saved model on labelled rows",
    flagsOf({ ...EVALUATE_OPTIONS, json, predictions, report, jobs, backend, database }),
    "evaluate model.json test.csv --report report.html",
  ).action(evaluate);
  add(
    "merge <models...>",
    "join models that were trained on different rows",
    flagsOf({ output: modelFile, prune: TRAIN_OPTIONS.prune }, "output"),
    "merge january.json february.json -o both.json",
  ).action(merge);
  add(
    "export <model>",
    "write a model as JavaScript, ONNX or SQL",
    flagsOf({ ...EXPORT_OPTIONS, output, ...OVERRIDING_OPTIONS }, "to"),
    "export model.json --to js -o model.js",
    "export model.json --to onnx -o model.onnx",
    "export model.json --to postgres --from customers > score.sql",
  ).action(exportModel);
  add(
    "inspect <file>",
    "show how data is read, or what a model has learned",
    flagsOf({ ...INSPECT_OPTIONS, json, jobs, backend }),
    "inspect penguins.csv",
    "inspect penguins.csv --target species",
    "inspect model.json",
  ).action(inspect);
  return program;
}
