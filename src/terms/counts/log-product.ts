/** The product of two numbers above this cannot underflow. */
const SMALLEST = 1e-150;

/** The logarithm of a product of probabilities. A logarithm costs many multiplications, so it takes few. */
export class LogProduct {
  #log = 0;
  #pending = 1;

  times(probability: number, power: number): void {
    if (power === 1 && probability > SMALLEST) this.#pending *= probability;
    else this.#log += power * Math.log(probability);
    if (this.#pending < SMALLEST) this.#log = this.take();
  }

  /** Gives the logarithm, and starts again. */
  take(): number {
    const log = this.#log + Math.log(this.#pending);
    this.#log = 0;
    this.#pending = 1;
    return log;
  }
}
