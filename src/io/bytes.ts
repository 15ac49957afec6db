// From any source to UTF-8 bytes. A chunk is valid only until the next is asked for, so a source may reuse a buffer.

import { fail, show } from "../errors.js";
import { advice, option } from "../messages.js";
import { isBuiltIn } from "../realms.js";
import type { ReadOptions } from "./options.js";

export type ByteSource =
  Blob | Response | ArrayBuffer | Uint8Array | ReadableStream<Uint8Array> | AsyncIterable<Uint8Array>;

type Chunks = AsyncGenerator<Uint8Array, void, undefined>;

const CHUNK_BYTES = 2 ** 20;

/** Safari cannot iterate a stream. Unlike a generator, this lets go of it even while a read is waiting. */
function drain(stream: ReadableStream<Uint8Array>): AsyncIterable<unknown> {
  const reader = stream.getReader();
  const cancel = async (): Promise<IteratorResult<unknown>> => ({
    done: true,
    value: await reader.cancel().catch(() => {}),
  });
  return {
    [Symbol.asyncIterator]: () => ({ next: () => reader.read() as Promise<IteratorResult<unknown>>, return: cancel }),
  };
}

/** Rejects as soon as the signal aborts, even if the source has stalled and will never give another chunk. */
function abortable(chunks: AsyncIterable<unknown>, signal: AbortSignal): AsyncIterable<unknown> {
  const iterator = chunks[Symbol.asyncIterator]();
  const next = (): Promise<IteratorResult<unknown>> =>
    new Promise((resolve, reject) => {
      const abort = (): void => {
        reject(signal.reason);
        // A Node stream's iterator would wait for the read that is under way, but the stream itself can be ended.
        (chunks as { destroy?(): void }).destroy?.();
        Promise.resolve(iterator.return?.()).catch(() => {});
      };
      const step = Promise.resolve(iterator.next());
      signal.addEventListener("abort", abort, { once: true });
      step.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
      if (signal.aborted) abort();
    });
  return { [Symbol.asyncIterator]: () => ({ next, return: iterator.return?.bind(iterator) }) };
}

function unwrap(source: ByteSource): { chunks: AsyncIterable<unknown> | unknown[]; total?: number } {
  if (isBuiltIn(source, "ArrayBuffer")) return unwrap(new Uint8Array(source));
  if (ArrayBuffer.isView(source)) return { chunks: [source], total: source.byteLength };
  if (typeof source === "object" && source !== null) {
    if ("getReader" in source) return { chunks: drain(source) };
    if ("stream" in source) return { chunks: drain(source.stream()), total: source.size };
    if (Symbol.asyncIterator in source) return { chunks: source, total: (source as { size?: number }).size };
    if ("ok" in source) {
      if (!source.ok) fail("INVALID_FILE", `The request for the file failed with status ${source.status}.`);
      const length = source.headers.has("content-encoding") ? null : source.headers.get("content-length");
      return { chunks: source.body ? drain(source.body) : [], total: Number(length) || undefined };
    }
  }
  const remedy = typeof source === "string" ? " Pass new Blob([text]) for text, or a stream for a path." : "";
  return fail("INVALID_DATA", `readTable takes a Blob, a Response, bytes or a stream, not ${show(source)}.${remedy}`);
}

/** @internal */
export async function* chunksOf(source: ByteSource, { onProgress, signal }: ReadOptions): Chunks {
  signal?.throwIfAborted();
  const { chunks, total } = unwrap(source);
  let bytes = 0;
  for await (const chunk of signal && !Array.isArray(chunks) ? abortable(chunks, signal) : chunks) {
    if (!ArrayBuffer.isView(chunk)) fail("INVALID_DATA", `A stream must give bytes, but gave ${show(chunk)}.`);
    for (let at = 0; at < chunk.byteLength; at += CHUNK_BYTES) {
      const piece = new Uint8Array(chunk.buffer, chunk.byteOffset + at, Math.min(CHUNK_BYTES, chunk.byteLength - at));
      bytes += piece.length;
      onProgress?.({ bytes, total });
      signal?.throwIfAborted();
      yield piece;
    }
  }
}

/** @internal */
export async function* gunzip(chunks: AsyncIterable<Uint8Array>, name: string): Chunks {
  const { inflateMembers } = await import("./gzip.js");
  yield* inflateMembers(chunks, name);
}

/** The commonest encodings, by the names that `TextDecoder` knows. */
const ENCODINGS =
  "utf-8, utf-16le, utf-16be, windows-1250, windows-1251, windows-1252, shift_jis, euc-jp, euc-kr, gbk or big5";

/**
 * Decodes strictly. Call it with no bytes to end a stream.
 * @internal
 */
export function decoderFor(name: string, encoding = "utf-8"): (bytes?: Uint8Array, stream?: boolean) => string {
  let decoder: TextDecoder;
  try {
    decoder = new TextDecoder(encoding, { fatal: true });
  } catch (cause) {
    const remedy = advice`Set ${option("encoding")} to a name such as ${ENCODINGS}.`;
    fail("INVALID_OPTION", advice`No encoding is known by the name ${show(encoding)}. ${remedy}`, cause);
  }
  return (bytes, stream = false) => {
    try {
      return decoder.decode(bytes, { stream });
    } catch (cause) {
      return failEncoding(name, decoder.encoding, cause);
    }
  };
}

/** @internal */
export function failEncoding(name: string, encoding: string, cause?: unknown): never {
  const remedy = advice`Name its encoding with ${option("encoding")}, such as windows-1252, shift_jis or utf-16le.`;
  return fail("INVALID_FILE", advice`${name} is not valid ${encoding}. ${remedy}`, cause);
}

/** @internal */
export function isUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

/** @internal */
export async function* transcode(chunks: AsyncIterable<Uint8Array>, name: string, encoding: string): Chunks {
  const decode = decoderFor(name, encoding);
  const encoder = new TextEncoder();
  for await (const chunk of chunks) yield encoder.encode(decode(chunk, true));
  yield encoder.encode(decode());
}
