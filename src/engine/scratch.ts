import { fail } from "../errors.js";

/** The first allocation can be large, because pages that are never touched cost nothing. */
const FIRST_BYTES = 2 ** 23;
/** Kernels may read, but never write, this many bytes past the end of a span. */
const OVERHANG = 64;

type View = Float64Array | Float32Array | Int32Array | Uint8Array;

interface ViewType<T extends View> {
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): T;
  readonly BYTES_PER_ELEMENT: number;
}

/** An array in scratch space. It is valid until the frame that allocated it ends. */
export class Span<T extends View> {
  readonly length: number;
  readonly #scratch: Scratch;
  readonly #type: ViewType<T>;
  readonly #pointer: number;
  #view: T | undefined;
  #buffer: ArrayBufferLike | undefined;

  constructor(scratch: Scratch, type: ViewType<T>, pointer: number, length: number) {
    this.#scratch = scratch;
    this.#type = type;
    this.#pointer = pointer;
    this.length = length;
  }

  /** A view of the span. Any allocation may move the memory, so ask again after one. */
  get array(): T {
    if (this.#buffer !== this.#scratch.buffer) {
      this.#buffer = this.#scratch.buffer;
      this.#view = new this.#type(this.#buffer, this.#pointer, this.length);
    }
    return this.#view as T;
  }

  /** The rest of the span, from an index on. */
  from(index: number): Span<T> {
    return new Span(
      this.#scratch,
      this.#type,
      this.#pointer + index * this.#type.BYTES_PER_ELEMENT,
      this.length - index,
    );
  }

  /** Wasm converts its arguments to numbers, so a span reaches a kernel as its address. */
  [Symbol.toPrimitive](): number {
    return this.#pointer;
  }
}

export type Floats = Span<Float64Array>;
export type Singles = Span<Float32Array>;
export type Ints = Span<Int32Array>;
export type Bytes = Span<Uint8Array>;

interface Resident {
  readonly start: number;
  readonly end: number;
  intact: boolean;
}

/** A stack of temporary arrays in the memory that kernels can see. New spans hold arbitrary bytes. */
export class Scratch {
  buffer: ArrayBufferLike;
  readonly #reserve: (bytes: number) => ArrayBufferLike;
  readonly #copies = new WeakMap<View, Resident>();
  /** Tables that nothing has overwritten, lowest first. */
  readonly #residents: Resident[] = [];
  #top: number;

  /** `reserve` gives a new buffer of at least some size, in place of the last. Bytes below `base` are left alone. */
  constructor(base: number, reserve: (bytes: number) => ArrayBufferLike) {
    this.#reserve = reserve;
    this.buffer = reserve(FIRST_BYTES);
    this.#top = base;
  }

  /** Runs `work`, then frees whatever it allocated. */
  frame<T>(work: () => T): T {
    const top = this.#top;
    try {
      return work();
    } finally {
      this.#top = top;
    }
  }

  floats(length: number): Floats {
    return this.#allocate(Float64Array, length);
  }

  singles(length: number): Singles {
    return this.#allocate(Float32Array, length);
  }

  ints(length: number): Ints {
    return this.#allocate(Int32Array, length);
  }

  bytes(length: number): Bytes {
    return this.#allocate(Uint8Array, length);
  }

  zeros(length: number): Floats {
    const span = this.floats(length);
    span.array.fill(0);
    return span;
  }

  /** A copy of a table that never changes. If an earlier frame left it in this very place, nothing is copied. */
  resident(table: Float64Array): Floats;
  resident(table: Float32Array): Singles;
  resident(table: Float64Array | Float32Array): Span<View> {
    const type = table.constructor as ViewType<View>;
    const start = this.#top;
    const earlier = this.#copies.get(table);
    if (earlier?.intact && earlier.start === start) {
      this.#top = earlier.end;
      return new Span(this, type, start, table.length);
    }
    const span = this.#allocate(type, table.length);
    span.array.set(table);
    const copy = { start, end: this.#top, intact: true };
    this.#copies.set(table, copy);
    this.#residents.push(copy);
    return span;
  }

  #allocate<T extends View>(type: ViewType<T>, length: number): Span<T> {
    const start = this.#top;
    const end = align(start + length * type.BYTES_PER_ELEMENT + OVERHANG);
    if (end > this.buffer.byteLength) this.#move(end);
    const residents = this.#residents;
    while (residents.length > 0 && residents[residents.length - 1].end > start) {
      (residents.pop() as Resident).intact = false;
    }
    this.#top = end;
    return new Span(this, type, start, length);
  }

  #move(bytes: number): void {
    const used = new Uint8Array(this.buffer, 0, this.#top);
    try {
      this.buffer = this.#reserve(Math.max(bytes, Math.min(2 * bytes, 2 ** 32)));
    } catch (cause) {
      fail("LIMIT_EXCEEDED", "The model does not fit in working memory. Use fewer features or classes.", cause);
    }
    new Uint8Array(this.buffer).set(used);
  }
}

function align(pointer: number): number {
  return Math.ceil(pointer / 64) * 64;
}
