// The workers of `startThreads`, which count and score, and those of the command, which parse.

import { type PlatformWorker, startWorker } from "./platform.js";

/** Workers that run one script, which calls `listen`. They keep the process alive only while a reply is awaited. */
export class WorkerPool<Message, Reply = never> {
  readonly #threads: readonly Thread[];

  constructor(size: number, script?: URL) {
    this.#threads = Array.from({ length: size }, () => new Thread(script));
  }

  get size(): number {
    return this.#threads.length;
  }

  /** Why a worker has stopped, if one has. */
  get death(): Error | undefined {
    return this.#threads.find(({ death }) => death)?.death;
  }

  /**
   * Resolves once every worker has answered. Chromium holds messages back until the parent has heard, through its event
   * loop, that a worker has loaded, so a parent that is going to block must await this first.
   */
  async greet(): Promise<void> {
    await Promise.all(this.#threads.map((thread) => thread.ask(null)));
  }

  /** Sends every worker a message that it does not answer. */
  broadcast(message: Message): void {
    for (const { worker } of this.#threads) worker.postMessage(message);
  }

  /** Asks the least busy worker. Returns undefined if even that one owes `most` replies. */
  ask(message: Message, most: number): Promise<Reply> | undefined {
    const idlest = this.#threads.reduce((best, thread) => (thread.owed < best.owed ? thread : best));
    return idlest.owed < most ? (idlest.ask(message) as Promise<Reply>) : undefined;
  }

  stop(): void {
    for (const thread of this.#threads) thread.stop();
  }
}

/** One worker, which replies in the order that it was asked. Once it has died, every question is rejected. */
class Thread {
  readonly worker: PlatformWorker;
  death: Error | undefined;
  readonly #waiting: { resolve(reply: unknown): void; reject(cause: Error): void }[] = [];

  constructor(script: URL | undefined) {
    this.worker = startWorker(
      script,
      (reply) => this.#receive(reply),
      (cause) => this.#die(cause),
    );
    this.worker.unref?.();
  }

  get owed(): number {
    return this.#waiting.length;
  }

  ask(message: unknown): Promise<unknown> {
    if (this.death) return Promise.reject(this.death);
    this.worker.ref?.();
    this.worker.postMessage(message);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  stop(): void {
    this.#die(new Error("It was stopped."));
    this.worker.terminate();
  }

  #receive(reply: unknown): void {
    this.#waiting.shift()?.resolve(reply);
    if (this.owed === 0) this.worker.unref?.();
  }

  #die(cause: Error): void {
    this.death ??= cause;
    this.worker.unref?.();
    for (const { reject } of this.#waiting.splice(0)) reject(this.death);
  }
}
