import { crossValScore, GaussianNB, setBackend } from "bayesfold";
import type { Lap } from "./jobs.js";

const [ROWS, COLS, CLASSES] = [200_000, 30, 4];
const RUNS = 5;

function medianTime(work: () => unknown): number {
  const times = Array.from({ length: RUNS }, () => {
    const start = performance.now();
    work();
    return performance.now() - start;
  });
  return times.sort((a, b) => a - b)[RUNS >> 1];
}

export function race(onProgress: (share: number) => void): Lap[] {
  const y = new Int32Array(ROWS).map(() => Math.random() * CLASSES);
  const data = new Float64Array(ROWS * COLS).map((_, at) => Math.random() + y[Math.floor(at / COLS)] / 10);
  const X = { data, rows: ROWS, cols: COLS };
  const model = new GaussianNB().fit(X, y);
  const tasks = Object.entries({
    Fit: () => new GaussianNB().fit(X, y),
    Predict: () => model.predict(X),
    "10-fold cross-validation": () => crossValScore(model, X, y),
  });
  try {
    return tasks.map(([task, work], i) => {
      onProgress(i / tasks.length);
      const [wasm, reference] = (["wasm", "reference"] as const).map((backend) => {
        setBackend(backend);
        return medianTime(work);
      });
      return { task, wasm, reference };
    });
  } finally {
    setBackend("auto");
  }
}
