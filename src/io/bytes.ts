// From any source to UTF-8 bytes. A chunk is valid only until the next is asked for, so a source may reuse a buffer.

import { fail, show } from "../errors.js";
import { advice, type Message, option } from "../messages.js";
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

/** What Python, R and Windows call encodings that `TextDecoder` knows by another name. */
const ENCODING_NAMES: readonly [RegExp, string][] = [
  [/^(?:latin1|iso88591|ansi|western)$/, "windows-1252"],
  [/^(?:(?:cp|ms|windows)932|s(?:hift)?jis\w*)$/, "shift_jis"],
  [/^(?:cp|ms|windows)936$/, "gbk"],
  [/^(?:(?:cp|ms|windows)949|uhc)$/, "euc-kr"],
  [/^(?:cp|ms|windows)950$/, "big5"],
  [/^(?:cp|win|windows)(874|125\d)$/, "windows-$1"],
  [/^iso8859(\d+)$/, "iso-8859-$1"],
  [/^latin(\d)$/, "l$1"],
  [/^(?:utf8(?:sig|bom|mb4)?|cp65001|usascii)$/, "utf-8"],
  [/^(?:utf16|ucs2)(?:le)?(?:bom)?$/, "utf-16le"],
  [/^(?:utf16|ucs2)be(?:bom)?$/, "utf-16be"],
  [/^(euc|koi8)(\w+)$/, "$1-$2"],
  [/^macroman$/, "macintosh"],
];

function failEncodingName(given: string, cause: unknown): never {
  const bare = given.toLowerCase().replace(/[^a-z\d]/g, "");
  const [pattern, name] = ENCODING_NAMES.find(([pattern]) => pattern.test(bare)) ?? [/^$/, ""];
  let remedy: Message = "Try utf-8, windows-1252 or shift_jis.";
  try {
    remedy = advice`Pass ${option("encoding", new TextDecoder(bare.replace(pattern, name)).encoding)}.`;
  } catch {
    // It has no other name.
  }
  return fail("INVALID_OPTION", advice`${show(given)} is not an encoding that is known by that name. ${remedy}`, cause);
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
    failEncodingName(encoding, cause);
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
