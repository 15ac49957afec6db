// Runs one job at a time in the worker, and shows its progress or its error at the foot of the window.

import { byId } from "./dom.js";
import type { Jobs, Reply } from "./jobs.js";

/** In milliseconds. Quicker jobs show no progress bar. */
const PATIENCE = 150;

let worker: Worker | undefined;
let finish: ((result?: unknown) => void) | undefined;

/** Work that does not yield can only be stopped by ending its worker. The next job starts another. */
export function cancel(): void {
  if (!finish) return;
  worker?.terminate();
  worker = undefined;
  finish();
}

export function showProblem(message?: string): void {
  byId("message").textContent = message ?? "";
  byId("problem").hidden = message === undefined;
}

function showProgress(task: string, share?: number): void {
  byId("task").textContent = task;
  if (share === undefined) byId("progress").removeAttribute("value");
  else byId<HTMLProgressElement>("progress").value = share;
}

/** Replaces any job under way. Gives nothing if the job fails or is cancelled. */
export function run<Job extends keyof Jobs>(
  job: Job,
  ...args: Parameters<Jobs[Job]>
): Promise<Awaited<ReturnType<Jobs[Job]>> | undefined> {
  cancel();
  showProblem();
  showProgress("Working");
  const timer = setTimeout(() => byId("busy").removeAttribute("hidden"), PATIENCE);
  worker ??= new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  worker.onerror = () => {
    cancel();
    showProblem("The worker stopped, perhaps for lack of memory. Try a smaller file.");
  };
  worker.onmessage = ({ data }: MessageEvent<Reply>) => {
    if ("task" in data) return showProgress(data.task, data.share);
    if ("error" in data) showProblem(data.error);
    finish?.("result" in data ? data.result : undefined);
  };
  worker.postMessage([job, ...args]);
  return new Promise((resolve) => {
    finish = (result) => {
      clearTimeout(timer);
      byId("busy").hidden = true;
      finish = undefined;
      resolve(result as never);
    };
  });
}
