// The parts of a zip archive. Unzipping libraries for browsers ignore checksums, so a damaged workbook could
// give wrong cells. Anything malformed here throws a plain Error.

import { deflateRaw, Inflate } from "pako";

export interface ZipPart {
  readonly path: string;
  /** The larger of the sizes that it declares, packed and unpacked. It is given no more room than that. */
  readonly size: number;
  unpack(): Uint8Array;
}

const END_RECORD = 0x06054b50;
const ZIP64_LOCATOR = 0x07064b50;
const ENTRY = 0x02014b50;
const ZIP64_FIELD = 1;
/** In place of a size or an offset that is in the Zip64 field. */
const ELSEWHERE = 0xffffffff;
const STORED = 0;
const GZIP_HEADER = Uint8Array.of(0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0);

/** Reads the archive's directory, and unpacks nothing. */
export function partsOf(zip: Uint8Array): ZipPart[] {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.length);
  const u16 = (at: number): number => view.getUint16(at, true);
  const u32 = (at: number): number => view.getUint32(at, true);
  const u64 = (at: number): number => Number(view.getBigUint64(at, true));

  let end = zip.length - 22;
  while (end >= 0 && u32(end) !== END_RECORD) end--;
  if (end < 0) throw new Error("it has no directory");
  const end64 = end >= 20 && u32(end - 20) === ZIP64_LOCATOR ? u64(end - 12) : undefined;
  const count = end64 === undefined ? u16(end + 10) : u64(end64 + 32);

  const parts: ZipPart[] = [];
  for (let entry = end64 === undefined ? u32(end + 16) : u64(end64 + 48); parts.length < count; ) {
    if (u32(entry) !== ENTRY) throw new Error("its directory is damaged");
    const [method, checksum] = [u16(entry + 10), u32(entry + 16)];
    const fields = entry + 46 + u16(entry + 28);
    const comment = fields + u16(entry + 30);
    let field = fields;
    while (field < comment && u16(field) !== ZIP64_FIELD) field += 4 + u16(field + 2);
    let long = 0;
    const [size, packedSize, header] = [24, 20, 42].map((at) =>
      u32(entry + at) === ELSEWHERE ? u64(field + 4 + 8 * long++) : u32(entry + at),
    );
    parts.push({
      path: new TextDecoder().decode(zip.subarray(entry + 46, fields)),
      size: Math.max(size, packedSize),
      unpack() {
        const start = header + 30 + u16(header + 26) + u16(header + 28);
        const packed = zip.subarray(start, start + packedSize);
        return inflateChecked(method === STORED ? deflateRaw(packed, { level: 0 }) : packed, checksum, size);
      },
    });
    entry = comment + u16(entry + 32);
  }
  return parts;
}

/** Zip and gzip share their compression and their checksum, so the part is inflated as a gzip, which pako checks. */
function inflateChecked(deflated: Uint8Array, checksum: number, size: number): Uint8Array {
  const trailer = new DataView(new ArrayBuffer(8));
  trailer.setUint32(0, checksum, true);
  trailer.setUint32(4, size, true);
  const bytes = new Uint8Array(size);
  let filled = 0;
  const inflater = new Inflate();
  inflater.onData = (chunk) => {
    if (filled + chunk.length > size) throw new Error("a part is larger than it declares");
    bytes.set(chunk, filled);
    filled += chunk.length;
  };
  inflater.push(GZIP_HEADER, false);
  inflater.push(deflated, false);
  inflater.push(new Uint8Array(trailer.buffer), true);
  if (inflater.err || filled !== size) throw new Error(inflater.msg || "a part is cut off");
  return bytes;
}
