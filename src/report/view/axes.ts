// What the charts share.

import { line, type Markish, type PlotOptions, type ScaleOptions } from "@observablehq/plot";
import { isolated } from "../escape.js";
import { shortNames } from "../names.js";
import { element } from "./dom.js";
import { COLOURS } from "./style.js";

export const STYLE: PlotOptions["style"] = { fontSize: "12px", fontFamily: "inherit", overflow: "visible" };

/** The `tickFormat` of a numeric axis: four digits, or as many more as it takes to place each tick among the others. */
export function tickLabel(value: number, _index: number, ticks: readonly number[] = []): string {
  const gap = Math.min(...ticks.map((tick) => Math.abs(tick - value) || Infinity));
  let digits = 4;
  while (digits < 17 && Math.abs(Number(value.toPrecision(digits)) - value) > gap / 100) digits++;
  const rounded = Number.isInteger(value) && Math.abs(value) < 1e9 ? value : Number(value.toPrecision(digits));
  return rounded !== 0 && (Math.abs(rounded) >= 1e9 || Math.abs(rounded) < 1e-4)
    ? rounded.toExponential()
    : String(rounded);
}

/** Roughly, in pixels. */
function widthOf(text: string): number {
  return Array.from(text).reduce((sum, character) => sum + (character > "\u2e7f" ? 12 : 6.8), 0);
}

/** An axis never shortens a name of this many characters. */
export const WHOLE_NAME = 14;

/** An axis of names, which the data gives by index so that equal-looking ones stay apart; and the room that they need. */
export function nameAxis(names: readonly string[], chartWidth: number): { scale: ScaleOptions; room: number } {
  const shown = shortNames(names, chartWidth < 420 ? WHOLE_NAME : 24);
  return {
    scale: { domain: [...names.keys()], tickFormat: (i: number) => isolated(shown[i]), tickSize: 0, label: null },
    room: 10 + Math.max(...shown.map(widthOf)),
  };
}

/** In pixels. Narrower columns than this get small type. */
const NARROW_CELL = 14;
const SMALL_TYPE = 9;
const TITLE_ROOM = 18;

/**
 * The layout of a heat map, with names down the side and across the top. Those are slanted if they would collide,
 * then upright, and at last only some columns have one.
 */
export function heatLayout(
  across: readonly string[],
  down: readonly string[],
  width: number,
  titles?: Record<"across" | "down", string>,
): PlotOptions & { cell: number } {
  const [x, y] = [nameAxis(across, width), nameAxis(down, width)];
  const title = titles ? TITLE_ROOM : 0;
  const turned = x.room - 8 > (width - y.room) / across.length && x.room > 20;
  const overhang = turned ? 0.55 * x.room : 2;
  const narrow = (width - y.room - overhang) / across.length < NARROW_CELL;
  const marginLeft = title + (narrow ? 0.8 * y.room : y.room);
  const marginRight = narrow ? 2 : overhang;
  const marginTop = title + (turned ? 0.8 * x.room + 12 : 24);
  const cell = (width - marginLeft - marginRight) / across.length;
  const every = Math.ceil(SMALL_TYPE / cell);
  return {
    cell,
    width,
    height:
      marginTop + 2 + down.length * Math.max(14, Math.min(cell, down.length > 8 ? 22 : down.length > 4 ? 34 : 72)),
    marginLeft,
    marginRight,
    marginTop,
    marginBottom: 2,
    style: narrow ? { ...(STYLE as object), fontSize: `${SMALL_TYPE}px` } : STYLE,
    padding: 0.04,
    round: false,
    x: {
      ...x.scale,
      axis: "top",
      label: titles?.across ?? null,
      labelAnchor: "center",
      tickRotate: turned ? (narrow ? -90 : -50) : 0,
      ticks: [...across.keys()].filter((i) => i % every === 0),
    },
    y: { ...y.scale, label: titles?.down ?? null, labelAnchor: "center" },
    color: { type: "sqrt", domain: [0, 1], interpolate: shade },
  };
}

/** What a heat map's shades stand for. */
export function heatKey(whole: string): HTMLElement {
  const steps = [0, 0.05, 0.25, 0.5, 1].map((share) => {
    const swatch = element("i");
    swatch.style.background = shade(Math.sqrt(share));
    return element("span", swatch, `${100 * share}%`);
  });
  return element("p.note.heat-key", ...steps, element("span", whole));
}

function shade(strength: number): string {
  return `color-mix(in srgb, ${COLOURS.ink} ${(100 * strength).toFixed(1)}%, ${COLOURS.faint})`;
}

export function diagonal(): Markish {
  return line([0, 1], { x: (at) => at, y: (at) => at, stroke: COLOURS.muted, strokeDasharray: "4 4" });
}
