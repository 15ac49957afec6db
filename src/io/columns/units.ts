// Numbers as reports write them: with a currency, a percent sign or a unit, and a minus or brackets round any of it.

/** What stands before and after each of a column's numbers. With a percent sign, a cell holds hundredths. */
export interface Unit {
  readonly prefix: string;
  readonly suffix: string;
}

export interface Amount extends Unit {
  /** In any notation, with no sign. */
  readonly digits: string;
  readonly negative: boolean;
}

export const NO_UNIT: Unit = { prefix: "", suffix: "" };

/** Which side a sign stands on makes no difference: €5 is 5 €. */
export const symbolOf = ({ prefix, suffix }: Unit): string => prefix + suffix;

export const isPercent = (unit: Unit): boolean => /^[%％]$/.test(symbolOf(unit));

const LONGEST = 100;
const PREFIX = String.raw`[\p{L}\p{Sc}%]{1,4}|(?:Rs|Fr|kr|S/)\.|S/`;
const DIGITS = String.raw`[.,]?\d(?:[\d.,'’ \u00a0\u202f]*\d)?\.?(?:[eE][-+]?\d+)?`;
const SUFFIX = String.raw`[\p{L}\p{Sc}%％°/][\p{L}\p{Sc}°/²³]{0,11}\.?`;
const AMOUNT = new RegExp(
  String.raw`^([-+−(]?)\s*(?:(${PREFIX})\s*([-+−(]?))?(${DIGITS})(\)?)\s*(${SUFFIX})?(\)?)$`,
  "u",
);
/** The accounting format of spreadsheets writes zero as a dash beside the currency. */
const DASH = /^(\p{L}{0,3}\p{Sc})\s*-$|^-\s*(\p{Sc})$/u;

/** Takes trimmed text apart, if it is one number with at most one sign. */
export function splitAmount(text: string): Amount | undefined {
  if (text.length > LONGEST) return undefined;
  const parts = AMOUNT.exec(text);
  if (!parts) {
    const dash = DASH.exec(text);
    return dash ? { prefix: dash[1] ?? "", suffix: dash[2] ?? "", digits: "0", negative: false } : undefined;
  }
  const [, outer, prefix = "", inner = "", digits, early, suffix = "", late] = parts;
  const sign = outer + inner;
  if (sign.length > 1 || early + late !== (sign === "(" ? ")" : "")) return undefined;
  return { prefix, suffix, digits, negative: sign !== "" && sign !== "+" };
}

const CURRENCY_SIGN = /^\p{L}{0,3}\p{Sc}\p{L}{0,3}$/u;
const CURRENCY_WORD = new RegExp(
  `^(?:${[
    "AED|ARS|AUD|BDT|BRL|CAD|CHF|CLP|CNY|COP|CZK|DKK|EGP|EUR|GBP|HKD|HUF|IDR|ILS|INR|ISK|JPY|KES|KRW|MXN|MYR|NGN|NOK",
    "NZD|PHP|PKR|PLN|RMB|RON|RUB|SAR|SEK|SGD|THB|TRY|TWD|UAH|USD|VND|ZAR",
    "Fr|Ft|Kč|kr|Ksh|lei|R|RM|Rp|Rs|S/|TL|zł|грн|руб|円|元|원",
  ].join("|")})\\.?$`,
);

/** Whether an amount, written as `text`, is money or a percentage. Codes such as R12 and E11.9 are not. */
export function isMoneyOrPercent(amount: Amount, text: string): boolean {
  const { prefix, digits } = amount;
  const symbol = symbolOf(amount);
  if (isPercent(amount) || CURRENCY_SIGN.test(symbol)) return true;
  const hasCents = /[.,]\d\d$/.test(digits);
  const isApart = /\s/.test(text);
  if (!CURRENCY_WORD.test(symbol)) return /^[A-Z]{3}$/.test(symbol) && hasCents && isApart;
  if (symbol === "R") return hasCents && isApart;
  return prefix === "" || isApart || /[.,]/.test(digits);
}
