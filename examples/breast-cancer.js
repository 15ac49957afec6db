// What does variance smoothing change? One 70/30 split of the Wisconsin breast cancer data, with it and without.

import { createReadStream } from "node:fs";
import { GaussianNB, trainTestSplit } from "bayesfold";
import { readTable } from "bayesfold/io";

const table = await readTable(createReadStream(new URL("data/breast-cancer.csv", import.meta.url)));
const y = table.column("diagnosis").map((diagnosis) => (diagnosis === "malignant" ? 0 : 1));
const { XTrain, XTest, yTrain, yTest } = trainTestSplit(table.drop("diagnosis"), y, { testSize: 0.3, seed: 0 });
console.log(`${XTrain.rows} training rows, ${XTest.rows} test rows`);

const smoothed = new GaussianNB().fit(XTrain, yTrain);
const plain = new GaussianNB({ varSmoothing: 0 }).fit(XTrain, yTrain);
for (const [c, name] of ["malignant", "benign"].entries()) {
  const radius = `mean ${plain.theta[c][0].toFixed(2)}, variance ${plain.var[c][0].toFixed(2)}`;
  console.log(`${name}: prior ${plain.classPrior[c].toFixed(3)}; mean radius has ${radius}`);
}

const [a, b] = [smoothed, plain].map((model) => model.predict(XTest));
console.log(`Smoothing adds ${smoothed.epsilon.toFixed(6)} to every variance`);
console.log(
  `Accuracy: ${smoothed.score(XTest, yTest).toFixed(3)} with it, ${plain.score(XTest, yTest).toFixed(3)} without`,
);
console.log(`${a.filter((label, r) => label !== b[r]).length} predictions differ`);
