import { inOrder, isolateNames, plain, runsLeftward } from "../escape.js";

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
  return Object.assign(document.createElement("bdi"), {
    textContent: plain(text),
    ...(runsLeftward(text) && { dir: "rtl" }),
  });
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

const STEPS: Record<string, number> = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

function marksOf(holder: HTMLElement): Element[] {
  return Array.from(holder.querySelectorAll("title"), (title) => title.parentElement as Element);
}

function tooltipOf(mark: Element): string {
  return mark.querySelector(":scope > title")?.textContent ?? "";
}

/** Neither a finger nor a keyboard can hover, so a tap or an arrow key writes a mark's tooltip under the chart. */
function readout(holder: HTMLElement): HTMLElement {
  const line = element("p.readout");
  line.setAttribute("role", "status");
  const read = (mark: Element): void => {
    holder.querySelector(".tapped")?.classList.remove("tapped");
    line.textContent = tooltipOf(mark);
    if (line.textContent) mark.classList.add("tapped");
  };
  holder.addEventListener("click", ({ target }) => read(target as Element));
  holder.addEventListener("keydown", (event) => {
    const [marks, step] = [marksOf(holder), STEPS[event.key]];
    if (!step) return;
    event.preventDefault();
    const at = marks.findIndex((mark) => mark.classList.contains("tapped"));
    read(marks[at < 0 ? 0 : (at + step + marks.length) % marks.length]);
  });
  holder.addEventListener("focus", () => {
    if (holder.matches(":focus-visible")) line.textContent ||= "The arrow keys read out the figures.";
  });
  return line;
}

/** Draws at the width that it is given, and again whenever that changes, so text keeps its size on a phone. */
export function chart(description: string, draw: (width: number) => Element): HTMLElement {
  const holder = element("div.chart");
  holder.setAttribute("role", "img");
  holder.setAttribute("aria-label", description);
  const onPaper = element("p.note.on-paper");
  let drawn = 0;
  new ResizeObserver(() => {
    const width = holder.clientWidth;
    if (width === 0 || width === drawn) return;
    drawn = width;
    requestAnimationFrame(() => {
      holder.replaceChildren(isolateLabels(draw(width)));
      const marks = marksOf(holder);
      if (marks.length > 0) holder.tabIndex = 0;
      onPaper.textContent = marks
        .filter((mark) => !mark.closest(".labelled"))
        .map(tooltipOf)
        .join(" · ");
    });
  }).observe(holder);
  return element("div.figure", holder, readout(holder), onPaper);
}
