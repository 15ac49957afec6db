// The parts of a workbook, which name each other by relationships, and so may lie anywhere in the archive.

import { checkLimit, MAX_WORKBOOK_BYTES } from "../../limits.js";
import { elementsOf } from "./xml.js";
import { partsOf, type ZipPart } from "./zip.js";

export const SAVE_SHEET = "Save the sheet as CSV.";

interface Relationship {
  readonly id: string | undefined;
  /** The last word of its type, such as "styles". */
  readonly kind: string;
  readonly path: string;
}

/** Paths have no leading slash, and their case makes no difference. */
export class Archive {
  readonly #parts: ReadonlyMap<string, ZipPart>;
  readonly #file: string;
  #unpacked = 0;

  constructor(zip: Uint8Array, file: string) {
    this.#parts = new Map(partsOf(zip).map((part) => [part.path.replaceAll("\\", "/").toLowerCase(), part]));
    this.#file = file;
  }

  has(path: string): boolean {
    return this.#parts.has(path.toLowerCase());
  }

  /** No part is given more room than it declares, so the limit holds before it is inflated. */
  text(path: string): string {
    const part = this.#parts.get(path.toLowerCase());
    if (!part) throw new Error("a part is missing");
    this.#unpacked += part.size;
    checkLimit(this.#unpacked, MAX_WORKBOOK_BYTES, `bytes in ${this.#file} once it is unpacked`, SAVE_SHEET);
    return new TextDecoder("utf-8", { fatal: true }).decode(part.unpack());
  }

  /** The parts that one refers to. The archive itself has the path "". */
  relationships(path: string): Relationship[] {
    const list = path.replace(/[^/]*$/, "_rels/$&.rels");
    if (!this.has(list)) return [];
    return elementsOf(this.text(list), "Relationship")
      .filter(({ TargetMode }) => TargetMode !== "External")
      .map(({ Id, Type = "", Target = "" }) => ({
        id: Id,
        kind: Type.slice(Type.lastIndexOf("/") + 1),
        path: decodeURIComponent(new URL(Target, `file:///${path}`).pathname.slice(1)),
      }));
  }
}
