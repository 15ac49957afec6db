const SIZE = 624;
const MIDDLE = 397;

/** NumPy's legacy `RandomState`, so that a seed picks the rows that it picks in scikit-learn. */
export class RandomState {
  /** MT19937 (Matsumoto and Nishimura, 1998). */
  readonly #state = new Int32Array(SIZE);
  readonly #partners = new Int32Array(SIZE);
  #next = SIZE;

  constructor(seed: number) {
    const state = this.#state;
    state[0] = seed;
    for (let i = 1; i < SIZE; i++) state[i] = Math.imul(1812433253, state[i - 1] ^ (state[i - 1] >>> 30)) + i;
  }

  /** Fisher-Yates from the end. Drawing a few hundred partners ahead of the swaps lets their cache misses overlap. */
  shuffle<Values extends Int32Array | Uint8Array>(values: Values): Values {
    const partners = this.#partners;
    for (let last = values.length - 1; last > 0; ) {
      const count = this.#draw(last);
      for (let i = 0; i < count; i++, last--) {
        const held = values[last];
        values[last] = values[partners[i]];
        values[partners[i]] = held;
      }
    }
    return values;
  }

  /** Draws partners for index `last` and some below it, by masking 32 bits and rejecting what is too large. */
  #draw(last: number): number {
    if (this.#next === SIZE) this.#twist();
    const state = this.#state;
    const partners = this.#partners;
    let next = this.#next;
    let count = 0;
    while (next < SIZE && count < last) {
      const drawn = temper(state[next++]) & (-1 >>> Math.clz32(last - count));
      // A rejected draw is overwritten by the next, which is cheaper than a mispredicted branch.
      partners[count] = drawn;
      count += 1 + ((last - count - drawn) >> 31);
    }
    this.#next = next;
    return count;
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

function temper(word: number): number {
  let y = word ^ (word >>> 11);
  y ^= (y << 7) & 0x9d2c5680;
  y ^= (y << 15) & 0xefc60000;
  return y ^ (y >>> 18);
}
