import { expect, test } from "vitest";
import { createProgram } from "../../src/cli/program.js";
import { asArguments } from "../../src/cli/shared/words.js";

/** What a command's action would be given. */
function parsed(name, args) {
  const command = createProgram(() => {}).commands.find((each) => each.name() === name);
  command.configureOutput({ outputError: () => {} }).parseOptions(args);
  return command.opts();
}

test("options that are written as arguments are read back the same", () => {
  const options = {
    separator: "\t",
    header: false,
    quotes: true,
    na: ["-", "none"],
    firstIndex: 0,
    label: new Map([["<=50K", "a=b"]]),
    minConfidence: 0.5,
    ngrams: "1-2",
    folds: "loo",
  };
  const types = new Map([["a=b", "text"]]);
  expect(parsed("cv", asArguments({ ...options, types }))).toMatchObject({ ...options, type: types });
});

test("tune gathers the values to try", () => {
  const args = ["--alpha", "0.5, 1", "--alpha", "2", "--max-features", "10,all"];
  expect(parsed("tune", args)).toMatchObject({ alpha: [0.5, 1, 2], maxFeatures: [10, null] });
});

test.each([
  ["cv", "--folds", "2", "1", "Give a whole number of at least 2, or loo."],
  ["cv", "--seed", "4294967295", "4294967296", "Give a whole number"],
  ["cv", "--jobs", "64", "65", "from 1 to 64"],
  ["cv", "--first-index", "1", "2", "one of 0, 1"],
  ["cv", "--min-confidence", "1", "1.01", "from 0 to 1"],
  ["cv", "--alpha", "0", "", "Give a number."],
  ["cv", "--skip-lines", "0", "0x1", "Give a whole number"],
  ["tune", "--min-count", "2,1", "2,0", "Give a whole number of at least 1."],
])("%s %s takes %j, and refuses %j", (command, flag, good, bad, message) => {
  expect(() => parsed(command, [flag, good])).not.toThrow();
  expect(() => parsed(command, [flag, bad])).toThrow(message);
});
