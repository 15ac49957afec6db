import { endsLine } from "../engine/delimited/line-ends.js";

/** Looks ahead in a stream of bytes by exact amounts, so that nothing downstream depends on the size of its chunks. */
export class ByteWindow {
  readonly #chunks: AsyncIterator<Uint8Array>;
  #buffer = new Uint8Array(0);
  #start = 0;
  #end = 0;
  /** What is left of the latest chunk. */
  #rest: Uint8Array = new Uint8Array(0);

  constructor(chunks: AsyncIterator<Uint8Array>) {
    this.#chunks = chunks;
  }

  /** The next `size` bytes, or fewer at the end. The next call may overwrite them. */
  async peek(size: number): Promise<Uint8Array> {
    if (this.#end - this.#start < size) {
      this.#buffer.copyWithin(0, this.#start, this.#end);
      this.#end -= this.#start;
      this.#start = 0;
    }
    while (this.#end - this.#start < size) {
      if (this.#rest.length === 0) {
        const step = await this.#chunks.next();
        if (step.done) break;
        this.#rest = step.value;
      }
      this.#append(this.#rest.subarray(0, size - this.#end), size);
    }
    return this.#buffer.subarray(this.#start, Math.min(this.#end, this.#start + size));
  }

  /** Whole lines, of about `size` bytes together or else one longer line. Nothing if that passes `limit`. */
  async peekLines(size: number, limit: number): Promise<{ bytes: Uint8Array; last: boolean } | undefined> {
    for (let wanted = size; ; wanted *= 2) {
      const bytes = await this.peek(wanted + 1);
      if (bytes.length <= wanted) return { bytes, last: true };
      let end = wanted;
      while (end > 0 && !endsLine(bytes, end - 1)) end--;
      if (end > 0) return { bytes: bytes.subarray(0, end), last: false };
      if (wanted >= limit) return undefined;
    }
  }

  /** Moves past bytes that were peeked at. */
  skip(count: number): void {
    this.#start += count;
  }

  /** All that is left. */
  async *[Symbol.asyncIterator](): AsyncGenerator<Uint8Array, void, undefined> {
    try {
      yield this.#buffer.subarray(this.#start, this.#end);
      yield this.#rest;
      for (let step = await this.#chunks.next(); !step.done; step = await this.#chunks.next()) yield step.value;
    } finally {
      await this.close();
    }
  }

  async close(): Promise<void> {
    await this.#chunks.return?.();
  }

  #append(bytes: Uint8Array, most: number): void {
    const end = this.#end + bytes.length;
    if (end > this.#buffer.length) {
      const grown = new Uint8Array(Math.min(most, 2 * end));
      grown.set(this.#buffer.subarray(0, this.#end));
      this.#buffer = grown;
    }
    this.#buffer.set(bytes, this.#end);
    this.#end = end;
    this.#rest = this.#rest.subarray(bytes.length);
  }
}
