// From any source to UTF-8 bytes. A chunk is valid only until the next is asked for, so a source may reuse a buffer.

import { fail, show } from "../errors.js";
import { advice, option } from "../messages.js";
import type { ReadOptions } from "./options.js";

export type ByteSource =
  Blob | Response | ArrayBuffer | Uint8Array | ReadableStream<Uint8Array> | AsyncIterable<Uint8Array>;

type Chunks = AsyncGenerator<Uint8Array, void, undefined>;

const CHUNK_BYTES = 2 ** 20;

/** Safari cannot iterate a stream. */
async function* drain(stream: ReadableStream<Uint8Array>): Chunks {
  const reader = stream.getReader();
  try {
    for (let step = await reader.read(); !step.done; step = await reader.read()) yield step.value;
  } finally {
    await reader.cancel().catch(() => {});
  }
}

function unwrap(source: ByteSource): { chunks: AsyncIterable<unknown> | unknown[]; total?: number } {
  if (source instanceof ArrayBuffer) return unwrap(new Uint8Array(source));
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
  const { chunks, total } = unwrap(source);
  let bytes = 0;
  signal?.throwIfAborted();
  for await (const chunk of chunks) {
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
  const { readable, writable } = new DecompressionStream("gzip");
  const writer = writable.getWriter();
  const reader = readable.getReader();
  const damaged = (cause: unknown): never =>
    fail("INVALID_FILE", `${name} is a gzip archive that is cut off or damaged. Fetch it again.`, cause);
  let reading = reader.read().catch(damaged);
  /** Yields what comes out until `done`. Node's stream takes any amount of input at once, so we must hold back. */
  async function* until(done: Promise<unknown>): Chunks {
    for (;;) {
      const step = await Promise.race([reading, done.then(() => undefined, damaged)]);
      if (!step || step.done) return;
      yield step.value;
      reading = reader.read().catch(damaged);
    }
  }
  try {
    for await (const chunk of chunks) yield* until(writer.write(chunk.slice()));
    yield* until(writer.close().then(() => reader.closed));
  } finally {
    reading.catch(() => {});
    await reader.cancel().catch(() => {});
  }
}

/**
 * Decodes strictly. Call it with no bytes to end a stream.
 * @internal
 */
export function decoderFor(name: string, encoding = "utf-8"): (bytes?: Uint8Array, stream?: boolean) => string {
  let decoder: TextDecoder;
  try {
    decoder = new TextDecoder(encoding, { fatal: true });
  } catch (cause) {
    fail("INVALID_OPTION", `${show(encoding)} is not an encoding. Try utf-8, windows-1252 or shift_jis.`, cause);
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
