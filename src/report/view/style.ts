/** In the light theme and in the dark one. */
const PALETTE = {
  text: ["#1b2133", "#e6e9f2"],
  note: ["#5b647a", "#a3abbf"],
  muted: ["#8a92a6", "#7b8499"],
  ink: ["#3451c6", "#8098f5"],
  onInk: ["#ffffff", "#0e1119"],
  faint: ["#f1f3fb", "#232939"],
  accent: ["#d9622b", "#f08a52"],
  card: ["#ffffff", "#1a1f2c"],
  border: ["#e1e4ec", "#2e3547"],
  rule: ["#eceef5", "#2a3041"],
  page: ["#f4f5f8", "#11141c"],
  warning: ["#fff7e8", "#332a16"],
  warningBorder: ["#f0d9a8", "#66522a"],
};

type Colours = Record<keyof typeof PALETTE, string>;

function references(): Colours {
  return Object.fromEntries(Object.keys(PALETTE).map((name) => [name, `var(--${name})`])) as Colours;
}

/** For charts. Each is a CSS variable, so a chart follows the theme without being drawn again. */
export const COLOURS: Colours = /* @__PURE__ */ references();

function variables(colourOf: (light: string, dark: string) => string): Rules {
  const declarations = Object.entries(PALETTE).map(([name, [light, dark]]) => `--${name}: ${colourOf(light, dark)}`);
  return { "": declarations.join("; ") };
}

/** Declarations by selector. */
type Rules = Record<string, string>;

const RULES: Rules = {
  "": "display: grid; grid-template-columns: minmax(0, 1fr); gap: 16px; color: var(--text); font: 15px/1.45 system-ui, sans-serif; overflow-wrap: anywhere; direction: ltr",
  "*": "box-sizing: border-box",
  ":is(h1, h2, h3, p, dl, dd, ol, ul, pre, figure)": "margin: 0",
  h1: "font-size: 24px; letter-spacing: -0.01em",
  h2: "font-size: 17px; margin-bottom: 2px",
  h3: "font-size: 15px",
  ".card":
    "min-width: 0; padding: 18px 20px; background: var(--card); border: 1px solid var(--border); border-radius: 12px",
  ".cards": "display: flex; flex-wrap: wrap; gap: 16px",
  ".cards > *": "flex: 1 1 330px",
  ".cards > .half": "flex-basis: 440px",
  ".cards > .broad": "flex-basis: 640px",
  ".cards > .wide": "flex-basis: 100%",
  ".panels":
    "display: grid; grid-template-columns: repeat(auto-fit, minmax(min(300px, 100%), 1fr)); gap: 20px 32px; margin-top: 12px",
  ".panels > *": "min-width: 0; max-width: 640px",
  ".note": "color: var(--note); font-size: 13px",
  ".left-out": "margin-top: 8px",
  ".chart": "margin-top: 10px; overflow-wrap: normal",
  ".readout": "font-size: 13px; font-weight: 600",
  ".readout:not(:empty)": "margin-top: 8px",
  ":is(rect, circle).tapped": "stroke: var(--accent); stroke-width: 2",
  ".on-paper": "display: none",
  ".byline": "color: var(--note)",
  ".interval": "margin-top: 4px; font-size: 13px; font-weight: 600",
  ".verdict": "margin-top: 8px; font-size: 17px; font-weight: 600",
  ".heat-key": "display: flex; flex-wrap: wrap; gap: 2px 10px; margin-top: 8px; font-size: 12px",
  ".heat-key i":
    "display: inline-block; width: 12px; height: 12px; margin-right: 3px; vertical-align: -1px; border: 1px solid var(--border)",
  ".key":
    "display: grid; grid-template-columns: auto 1fr auto; gap: 2px 8px; align-items: baseline; margin-top: 8px; font-size: 13px",
  ".in-full": "margin-top: 8px; padding-left: 18px",
  ".swatch": "width: 14px; border-top: 3px solid; transform: translateY(-3px)",
  ".multiples":
    "display: grid; grid-template-columns: repeat(auto-fill, minmax(92px, 1fr)); gap: 14px 12px; margin-top: 12px; font-size: 12px",
  ".multiples .chart": "margin: 0 0 2px",
  ".headline":
    "display: grid; grid-template-columns: repeat(auto-fit, minmax(min(300px, 100%), 1fr)); gap: 20px 48px; align-items: center",
  ".score": "color: var(--note); font-size: 20px",
  ".score strong": "color: var(--ink); font-size: 52px; line-height: 1.1; letter-spacing: -0.03em",
  ".bar": "display: grid; grid-template-columns: 1fr auto; gap: 2px 12px; margin-top: 10px; font-size: 13px",
  ".track": "grid-column: 1 / -1; height: 8px; background: var(--rule); border-radius: 4px",
  ".track span": "display: block; height: 100%; background: var(--ink); border-radius: 4px",
  ".track .baseline": "background: var(--accent)",
  ".metrics": "display: grid; grid-template-columns: repeat(auto-fit, minmax(130px, 1fr)); gap: 16px",
  dt: "color: var(--note); font-size: 13px",
  ".metrics dd": "font-size: 22px; font-weight: 600",
  ".metrics .meaning": "color: var(--note); font-size: 12px; font-weight: 400; line-height: 1.3",
  "th button": "all: unset; cursor: pointer",
  "th button:focus-visible": "outline: 2px solid var(--ink)",
  "[aria-sort] button": "color: var(--ink)",
  "[aria-sort=ascending] button::after": 'content: " ↑"',
  "[aria-sort=descending] button::after": 'content: " ↓"',
  "pre.flags": "margin-top: 4px; user-select: all",
  ".facts": "display: grid; grid-template-columns: auto 1fr; gap: 4px 16px; align-items: baseline; margin-top: 8px",
  ".facts dt": "white-space: nowrap",
  ".warnings":
    "padding: 12px 20px 12px 36px; background: var(--warning); border: 1px solid var(--warningBorder); border-radius: 12px",
  ".scroll": "margin-top: 8px; overflow: auto",
  ".classes": "container-type: inline-size",
  ".classes .scroll:has(tr:nth-child(41))": "max-height: 600px",
  table: "width: 100%; border-collapse: collapse; font-size: 14px",
  ":is(th, td)":
    "padding: 6px 8px 6px 0; text-align: left; border-bottom: 1px solid var(--rule); overflow-wrap: break-word",
  th: "position: sticky; top: 0; color: var(--note); background: var(--card); font-size: 13px; font-weight: 500",
  "td:not(.number)": "min-width: 6em; overflow-wrap: anywhere",
  ".number": "text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums",
  ".aside": "margin-top: 12px",
  ".winner": "color: var(--ink); white-space: nowrap",
  ".unreliable": "padding-left: 18px; font-size: 13px",
  ".control":
    "display: grid; grid-template-columns: minmax(0, 1fr); margin-top: 8px; color: var(--note); font-size: 13px",
  ".control > *": "width: 100%; min-height: 44px; margin: 0; font: inherit; font-size: 16px; accent-color: var(--ink)",
  ".control select":
    "padding: 0 8px; color: var(--text); background: var(--card); border: 1px solid var(--muted); border-radius: 8px",
  ".control input": "width: calc(100% - 40px); margin-left: 28px",
  ".threshold .chart": "cursor: pointer",
  ".outcome": "display: grid; grid-template-columns: minmax(0, 1fr); gap: 8px; margin: 12px 0",
  ".outcome .metrics": "grid-template-columns: 1fr 1fr",
  ".outcome dt::before": 'content: ""; display: inline-block; width: 22px; margin-right: 6px; vertical-align: middle',
  ".precision dt::before": "border-top: 2px solid var(--ink)",
  ".recall dt::before": "border-top: 2px dashed var(--accent)",
  ".outcome pre": "margin-top: 0; user-select: all",
  ".ranking": "columns: 220px; column-gap: 32px; margin-top: 4px; padding: 0 0 12px",
  ".ranking li": "margin: 0; padding-top: 8px; break-inside: avoid",
  ".panels > .words": "grid-column: 1 / -1; max-width: none",
  ".words dl": "columns: 300px; column-gap: 32px",
  ".words dl > *": "padding-top: 8px; break-inside: avoid",
  ".words dt": "font-weight: 600",
  ".rows": "display: flex; gap: 16px; margin-top: 8px; font-size: 13px; font-weight: 600",
  ".rows i": "display: inline-block; width: 16px; height: 8px; margin-right: 6px; border-radius: 4px",
  ".members": "margin-top: 12px",
  ".mistakes": "padding-left: 24px",
  ".mistakes > li": "margin-top: 10px",
  ".excerpt": "padding: 0; color: var(--note); font-size: 13px; list-style: none",
  ".cell": "color: var(--text)",
  pre: "margin-top: 14px; padding: 12px; background: var(--page); border-radius: 8px; font-size: 13px; white-space: pre-wrap",
};

/** In a narrow card, each class's name has a line of its own above its figures. */
const STACKED: Rules = {
  ".classes table": "display: grid; grid-template-columns: repeat(5, minmax(42px, auto)) auto; font-size: 13px",
  ".classes :is(thead, tbody, tr)": "display: grid; grid-column: 1 / -1; grid-template-columns: subgrid",
  ".classes thead": "position: sticky; top: 0",
  ".classes :is(th, td)": "padding: 2px 0 6px 3px; border: 0",
  ".classes tr": "border-bottom: 1px solid var(--rule)",
  // With weights or repeats, the counts take a line of their own.
  ".classes tr:has(> :nth-child(8)) > :nth-child(n + 7)": "grid-column: span 2",
  ".classes th": "font-size: 11px; white-space: normal; overflow-wrap: normal; align-content: end",
  ".classes tr > :first-child": "grid-column: 1 / -1; padding: 6px 0 0; font-weight: 600",
};

/** Paper does not scroll, and is light. */
const PRINT: Rules = {
  "": "display: block; color-scheme: light; print-color-adjust: exact",
  ".cards": "display: block",
  ":is(.card, .warnings)": "margin-top: 12px; break-inside: avoid",
  ".card:has(tr:nth-child(25), .panels > :nth-child(3))": "break-inside: auto",
  ":is(tr, li, .figure, .panels > *, .multiples > *)": "break-inside: avoid",
  ":is(h2, h2 + .note)": "break-after: avoid",
  ".scroll": "max-height: none !important; overflow: visible",
  th: "position: static",
  "th.number": "white-space: normal",
  ":is(.readout, .control)": "display: none",
  ".on-paper": "display: block; font-size: 10px",
};

/** Every rule is scoped to the report, so that it can sit in any page. */
function scoped(rules: Rules): string {
  return Object.entries(rules)
    .map(([selector, body]) => `.bayesfold-report ${selector} { ${body} }`)
    .join("\n");
}

/** The theme follows the page's `color-scheme`, so the report stays light in a page that has no dark theme. */
export function styleSheet(): string {
  const themed = scoped(variables((light, dark) => `light-dark(${light}, ${dark})`));
  return [
    scoped(variables((light) => light)),
    `@supports (color: light-dark(white, black)) { ${themed} }`,
    scoped(RULES),
    `@container (width < 480px) { ${scoped(STACKED)} }`,
    `@media print { ${scoped(PRINT)} }`,
  ].join("\n");
}
