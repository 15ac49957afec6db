import { inOrder, isolateNames, plain } from "../escape.js";

export type Child = Node | string | false | undefined;

/**
 * `tag` may carry classes, as in "p.note". Strings become text nodes, so they are never read as markup, and
 * right-to-left names in them are isolated.
 */
export function element(tag: string, ...children: Child[]): HTMLElement {
  const [name, ...classes] = tag.split(".");
  const node = document.createElement(name);
  if (classes.length > 0) node.classList.add(...classes);
  for (const child of children) {
    if (typeof child === "string") node.append(...isolateNames(child, userText));
    else if (child) node.append(child);
  }
  return node;
}

/** A label, a name or a cell, which cannot reorder the line that it is in. Inside a chart, use `isolated`. */
export function userText(text: string): HTMLElement {
  return Object.assign(document.createElement("bdi"), { textContent: plain(text) });
}

/** The line that counts what a section does not show, if there is any. */
export function leftOut(count: number, one: string, many = `${one}s`): Child {
  const things = count === 1 ? `${one} is` : `${many} are`;
  return count > 0 && element("p.note.left-out", `${count.toLocaleString("en-US")} more ${things} left out.`);
}

export function card(title: string, note: string | undefined, ...content: Child[]): HTMLElement {
  return element("section.card", element("h2", title), note && element("p.note", note), ...content);
}

/** A card that opens with a chart. */
export function chartCard(
  title: string,
  note: string,
  draw: (width: number) => Element,
  ...rest: Child[]
): HTMLElement {
  return card(title, note, chart(`${title}. ${note}`, draw), ...rest);
}

/** The columns listed in `numeric` are set to the right. */
export function table(head: readonly string[], rows: readonly Child[][], numeric: readonly number[]): HTMLElement {
  const row = (tag: string, cells: readonly Child[]): HTMLElement =>
    element("tr", ...cells.map((cell, j) => element(numeric.includes(j) ? `${tag}.number` : tag, cell)));
  const body = element("tbody", ...rows.map((cells) => row("td", cells)));
  const scroller = element("div.scroll", element("table", element("thead", row("th", head)), body));
  scroller.tabIndex = 0;
  return scroller;
}

/** SVG has no `bdi`, so its labels and tooltips get the characters that do the same. */
function isolateLabels(drawing: Element): Element {
  for (const label of drawing.querySelectorAll("title, text, tspan")) {
    if (label.childElementCount === 0) label.textContent = inOrder(label.textContent ?? "");
  }
  return drawing;
}

/** A finger cannot hover, so a tap writes a mark's tooltip under the chart. */
function readout(holder: HTMLElement): HTMLElement {
  const line = element("p.readout");
  line.setAttribute("role", "status");
  holder.addEventListener("click", ({ target }) => {
    const mark = target as Element;
    const tooltip = mark.querySelector(":scope > title")?.textContent;
    holder.querySelector(".tapped")?.classList.remove("tapped");
    if (tooltip) mark.classList.add("tapped");
    line.textContent = tooltip ?? "";
  });
  return line;
}

/** Draws at the width that it is given, and again whenever that changes, so text keeps its size on a phone. */
export function chart(description: string, draw: (width: number) => Element): HTMLElement {
  const holder = element("div.chart");
  holder.setAttribute("role", "img");
  holder.setAttribute("aria-label", description);
  let drawn = 0;
  new ResizeObserver(() => {
    const width = holder.clientWidth;
    if (width === 0 || width === drawn) return;
    drawn = width;
    requestAnimationFrame(() => holder.replaceChildren(isolateLabels(draw(width))));
  }).observe(holder);
  return element("div.figure", holder, readout(holder));
}
