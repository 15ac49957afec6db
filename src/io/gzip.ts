// gzip, as one member or as several end to end, which is what bgzip, Hadoop and `cat` make. The platform's
// DecompressionStream stops after the first. This module is loaded only when a file needs it.

import {
  Z_BUF_ERROR,
  Z_NO_FLUSH,
  Z_OK,
  Z_STREAM_END,
  ZStream,
  zlibInflate,
  zlibInflateInit2,
  zlibInflateReset,
} from "pako";
import { fail } from "../errors.js";

/** zlib's way to ask for a gzip header and checksum, with the largest window. */
const GZIP_WINDOW = 16 + 15;
const OUTPUT_BYTES = 2 ** 18;

/** Each chunk that it yields is overwritten by the next. */
export async function* inflateMembers(
  chunks: AsyncIterable<Uint8Array>,
  name: string,
): AsyncGenerator<Uint8Array, void, undefined> {
  const stream = new ZStream();
  const damaged = (): never =>
    fail(
      "INVALID_FILE",
      `${name} is a gzip archive that is cut off or damaged. Fetch it again.`,
      stream.msg || undefined,
    );
  zlibInflateInit2(stream, GZIP_WINDOW);
  stream.output = new Uint8Array(OUTPUT_BYTES);
  let inMember = false;
  for await (const chunk of chunks) {
    Object.assign(stream, { input: chunk, next_in: 0, avail_in: chunk.length });
    while (stream.avail_in > 0 || (inMember && stream.avail_out === 0)) {
      // Archives that were written in blocks are padded with zeros.
      if (!inMember && chunk[stream.next_in] === 0) {
        stream.next_in++;
        stream.avail_in--;
        continue;
      }
      Object.assign(stream, { next_out: 0, avail_out: OUTPUT_BYTES });
      const status = zlibInflate(stream, Z_NO_FLUSH);
      if (status !== Z_OK && status !== Z_STREAM_END && status !== Z_BUF_ERROR) damaged();
      inMember = status !== Z_STREAM_END;
      if (!inMember) zlibInflateReset(stream);
      if (stream.next_out > 0) yield stream.output.subarray(0, stream.next_out);
    }
  }
  if (inMember) damaged();
}
