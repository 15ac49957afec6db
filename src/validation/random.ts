const SIZE = 624;
const MIDDLE = 397;

/** NumPy's legacy `RandomState`, so that a seed picks the rows that it picks in scikit-learn. */
export class RandomState {
  /** MT19937 (Matsumoto and Nishimura, 1998). */
  readonly #state = new Int32Array(SIZE);
  #next = SIZE;

  constructor(seed: number) {
    const state = this.#state;
    state[0] = seed;
    for (let i = 1; i < SIZE; i++) state[i] = Math.imul(1812433253, state[i - 1] ^ (state[i - 1] >>> 30)) + i;
  }

  /** Fisher-Yates from the end. Each index is drawn by masking 32 bits and rejecting what is too large. */
  shuffle(values: Int32Array): Int32Array {
    for (let i = values.length - 1; i > 0; ) {
      const drawn = this.#bits() & (-1 >>> Math.clz32(i));
      // A rejected draw swaps the element with itself and stays put, which is cheaper than a mispredicted branch.
      const rejected = (i - drawn) >> 31;
      const j = (drawn & ~rejected) | (i & rejected);
      const held = values[i];
      values[i] = values[j];
      values[j] = held;
      i -= 1 + rejected;
    }
    return values;
  }

  #bits(): number {
    if (this.#next === SIZE) this.#twist();
    let y = this.#state[this.#next++];
    y ^= y >>> 11;
    y ^= (y << 7) & 0x9d2c5680;
    y ^= (y << 15) & 0xefc60000;
    return y ^ (y >>> 18);
  }

  #twist(): void {
    const state = this.#state;
    for (let i = 0; i < SIZE; i++) {
      const y = (state[i] & 0x80000000) | (state[i === SIZE - 1 ? 0 : i + 1] & 0x7fffffff);
      state[i] = state[i + MIDDLE - (i + MIDDLE < SIZE ? 0 : SIZE)] ^ (y >>> 1) ^ (-(y & 1) & 0x9908b0df);
    }
    this.#next = 0;
  }
}
