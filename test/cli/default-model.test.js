import { expect, test } from "vitest";
import { examplePath, workspace } from "../support/command.js";

const { json, run, succeed } = workspace();
const penguins = [examplePath("penguins"), "--target", "sex"];

test("cv and train say why they are not the blend", () => {
  const why = "--alpha belongs to naive Bayes.";
  expect(succeed("cv", ...penguins, "--alpha", "2")).toContain(`\nNot the blend  ${why}\n`);
  expect(json("cv", ...penguins, "--alpha", "2").settings).toMatchObject({ model: "NaiveBayes", fallback: why });
  expect(run(["train", ...penguins, "--alpha", "2", "-o", "naive.json"]).stderr).toContain(`Not the blend: ${why}`);
});

test("tune saves the blend when it wins, and its explanations name columns", () => {
  expect(json("tune", ...penguins, "--folds", "3", "-o", "best.json").bestFlags).toEqual(["--model", "blend"]);
  expect(json("inspect", "best.json").model).toBe("BlendNB");
  const named = succeed("predict", "best.json", penguins[0], "--explain").match(/(?<=[" ,])\w+(?==)/g);
  const columns = ["bill_depth_mm", "bill_length_mm", "body_mass_g", "flipper_length_mm", "island", "species"];
  expect([...new Set(named)].sort()).toEqual(columns);
});
