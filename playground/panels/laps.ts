// The race between the two backends.

import { byId, make, meter } from "../dom.js";
import { run } from "../worker/runner.js";

export async function showRace(): Promise<void> {
  const rows = (await run("race")).flatMap(({ task, wasm, reference }) => {
    const slower = Math.max(wasm, reference);
    return [
      make("h3", {}, `${task}: ${(reference / wasm).toFixed(1)} times as fast`),
      meter("Wasm SIMD", wasm / slower, `${wasm.toFixed(0)} ms`),
      meter("JavaScript", -reference / slower, `${reference.toFixed(0)} ms`),
    ];
  });
  byId("laps").replaceChildren(...rows);
}
