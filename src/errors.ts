import { isInstance } from "./copies.js";
import { type Message, type Remedy, worded } from "./messages.js";

/** What kind of mistake a {@link BayesfoldError} reports. Codes are stable; messages may improve. */
export type ErrorCode =
  | "INVALID_OPTION"
  | "INVALID_DATA"
  | "INVALID_FILE"
  | "INVALID_MODEL"
  | "NOT_FITTED"
  | "INCOMPATIBLE_MODELS"
  | "LIMIT_EXCEEDED"
  | "BACKEND_UNAVAILABLE"
  | "THREAD_FAILED"
  | "DATABASE_FAILED";

/** Every error that bad input, a bad option or a bad file causes. */
export class BayesfoldError extends Error {
  /**
   * The same in every build, because all that an error offers is public.
   * @internal
   */
  static readonly brand = "bayesfold BayesfoldError";
  /** @internal */
  static override get [Symbol.hasInstance](): typeof isInstance {
    return isInstance;
  }

  override readonly name = "BayesfoldError";
  readonly code: ErrorCode;
  /** The options that the message suggests, in its order. */
  readonly remedies: readonly Remedy[];
  /** The message with its remedies still as data, to word another way or to quote in another message. */
  readonly parts: Message;

  constructor(code: ErrorCode, message: Message, options?: ErrorOptions) {
    super(worded(message), options);
    this.code = code;
    this.remedies = Array.isArray(message) ? message.filter((part) => typeof part !== "string") : [];
    this.parts = message;
  }
}

/** @internal */
export function fail(code: ErrorCode, message: Message, cause?: unknown): never {
  throw new BayesfoldError(code, message, cause === undefined ? undefined : { cause });
}

/**
 * A user's value as a message shows it: quoted, escaped and short.
 * @internal
 */
export function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 60 ? `${value.slice(0, 57)}...` : value);
  if (Array.isArray(value)) return "an array";
  if (typeof value === "function" || typeof value === "bigint") return `a ${typeof value}`;
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

/**
 * The first few values of a list, for a message.
 * @internal
 */
export function showSome(values: readonly unknown[], most = 6): string {
  const shown = values.slice(0, most).map(show).join(", ");
  return values.length > most ? `${shown} and ${values.length - most} more` : shown;
}

/**
 * "1 row", "1,200 rows". Groups digits by hand, because the first call to `toLocaleString` costs 15 ms.
 * @internal
 */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${count === 1 ? noun : plural}`;
}
