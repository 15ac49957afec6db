import { describe, expect, test } from "vitest";
import { compare, evaluate, predict, train, validate } from "../../src/workflows/index.js";
import { generator } from "../support/data.js";

/** Skewed, heavy-tailed and lumpy columns, on which a rule that assumed a normal curve would raise false alarms. */
function customers(rows, seed, change = () => ({})) {
  const random = generator(seed).uniform;
  const lines = Array.from({ length: rows }, (_, r) => {
    const churns = random() < 0.25;
    const row = {
      amount: Math.round(100 * (20 + 80 * random() + (churns ? 15 : 0))) / 100,
      tenure: Math.floor(-(churns ? 12 : 30) * Math.log(random())),
      claims: random() < 0.9 ? 0 : Math.round(1 / random() ** 1.5),
      age: random() < 0.05 ? "" : 18 + Math.floor(50 * random()),
      plan: ["basic", "basic", "plus", "family"][Math.floor(4 * random())],
      town: `town ${Math.floor(200 * random() ** 2)}`,
      joined: new Date(Date.UTC(2020 + seed, 0, 1 + (r % 300))).toJSON().slice(0, 10),
      share: churns ? 9 : 0.5,
      churns,
    };
    return Object.values({ ...row, ...change(row, r) }).join();
  });
  return new Blob([`amount,tenure,claims,age,plan,town,joined,share,churns\n${lines.join("\n")}\n`]);
}

async function drifted(model, source) {
  const predictions = predict(model, source);
  for await (const _ of predictions);
  return predictions.warnings.filter((warning) => warning.includes("drifted"));
}
const names = (warnings) => warnings.map((warning) => /"(\w+)"/.exec(warning)[1]).sort();

describe.each([
  ["the blend", {}],
  ["Gaussian numbers", { model: "naive" }],
  ["binned numbers", { numeric: "binned" }],
  ["a weighted blend", { weight: "share" }],
])("drift under %s", async (_, options) => {
  const { model } = await train(customers(3000, 1), { ignore: options.weight ? [] : ["share"], ...options });

  test("names the columns whose units have changed", async () => {
    const source = customers(3000, 2, ({ amount, tenure }) => ({ amount: 100 * amount, tenure: 30 * tenure }));
    const warnings = await drifted(model, source);
    expect(names(warnings)).toEqual(["amount", "tenure"]);
    expect(warnings[0]).toMatch(
      /^Column "amount" has drifted: 100% of its values are above [\d.]+, against (at most )?\d% in training\./,
    );
    expect((await evaluate(model, source)).warnings.slice(0, 2)).toEqual(warnings);
  });

  test.each([
    ["amount", ({ amount }) => ({ amount: amount / 100 }), / or less, against/],
    ["age", (_, r) => r % 2 && { age: "" }, /5\d% of its cells are gaps, against (at most )?\d%/],
    ["joined", (_, r) => r % 2 && { joined: "" }, /\d+% of its cells are gaps, against 0%/],
    ["plan", () => ({ plan: "plus" }), /100% of its values are "plus", against (at most )?2\d%/],
  ])("notices a change in %s", async (name, change, words) => {
    const warnings = await drifted(model, customers(400, 3, change));
    expect(names(warnings)).toEqual([name]);
    expect(warnings[0]).toMatch(words);
  });

  test("is silent on fresh rows, however many, and on a handful of any", async () => {
    for (const [seed, rows] of [30, 35, 40, 50, 60, 80, 100, 150, 300, 20_000].entries()) {
      expect(await drifted(model, customers(rows, 10 + seed))).toEqual([]);
    }
    expect(
      await drifted(
        model,
        customers(20, 4, () => ({ amount: 1e6, age: "" })),
      ),
    ).toEqual([]);
  });

  test("looks at all of a file, and not at its start", async () => {
    const warnings = await drifted(
      model,
      customers(20_000, 5, ({ amount }, r) => ({ amount: r < 10_000 ? amount : 100 * amount })),
    );
    expect(names(warnings)).toEqual(["amount"]);
  });
});

test("a model of few rows raises no false alarm on many", async () => {
  for (let seed = 1; seed < 10; seed++) {
    const { model } = await train(customers(25, seed), { ignore: ["share"] });
    expect(await drifted(model, customers(3000, 20))).toEqual([]);
  }
});

test("the workflows compare as they validate, from a stream too, and analyse a file that is read again", async () => {
  const [source, options] = [customers(600, 1), { ignore: ["share"], folds: 5 }];
  const { results, validation } = await compare(source.stream(), {
    ...options,
    models: ["binned", "blend"],
    scoring: "logLoss",
  });
  const [blend, binned] = await Promise.all(
    [{}, { numeric: "binned" }].map((model) => validate(source, { ...options, ...model })),
  );
  expect(results.map(({ name, folds }) => [name, folds])).toEqual([
    ["blend", blend.folds],
    ["binned", binned.folds],
  ]);
  expect(validation).toEqual(blend);
  const analyses = { ...options, importance: true, learningCurve: true };
  expect(await validate(source, { ...analyses, maxMemory: 0 })).toEqual(await validate(source, analyses));
  await expect(compare(source, { models: ["blend"] })).rejects.toThrow("at least two");
});
