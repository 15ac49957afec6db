// Runs jobs in the worker, one after another, and shows their progress at the foot of the window.

import { BayesfoldError } from "bayesfold";
import { byId } from "../dom.js";
import type { Jobs, Reply } from "./jobs.js";

/** What a job rejects with when it is stopped. */
export class Cancelled extends Error {}

interface Request {
  readonly message: readonly unknown[];
  resolve(result: never): void;
  reject(error: Error): void;
}

/** The first is under way. */
const queue: Request[] = [];
let worker: Worker | undefined;

export function run<Job extends keyof Jobs>(
  job: Job,
  ...args: Parameters<Jobs[Job]>
): Promise<Awaited<ReturnType<Jobs[Job]>>> {
  return new Promise((resolve, reject) => {
    if (queue.push({ message: [job, ...args], resolve, reject }) === 1) startNext();
  });
}

/** Work that does not yield can only be stopped by ending its worker. The next job starts another. */
export function cancel(reason: Error = new Cancelled()): void {
  if (queue.length === 0) return;
  if (worker) worker.onmessage = worker.onerror = null;
  worker?.terminate();
  worker = undefined;
  for (const { reject } of queue.splice(0)) reject(reason);
  startNext();
}

/** Gives nothing for a job that refuses its input. */
export function orNothing<Result>(job: Promise<Result>): Promise<Result | undefined> {
  return job.catch((error) => (error instanceof BayesfoldError ? undefined : Promise.reject(error)));
}

function startNext(): void {
  byId("busy").hidden = queue.length === 0;
  if (queue.length === 0) return;
  showProgress("Working");
  worker ??= new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  worker.onerror = () => cancel(new Error("The worker stopped, perhaps for lack of memory. Try a smaller file."));
  worker.onmessage = ({ data }) => receive(data);
  worker.postMessage(queue[0].message);
}

function receive(reply: Reply): void {
  if ("task" in reply) {
    showProgress(reply.task, reply.share);
    return;
  }
  const { resolve, reject } = queue.shift() as Request;
  startNext();
  if ("result" in reply) resolve(reply.result as never);
  else reject("error" in reply ? new BayesfoldError(reply.error.code, reply.error.parts) : new Error(reply.failure));
}

function showProgress(task: string, share?: number): void {
  byId("task").textContent = task;
  if (share === undefined) byId("progress").removeAttribute("value");
  else byId<HTMLProgressElement>("progress").value = share;
}
