import { plain } from "../escape.js";

export type Child = Node | string | false | undefined;

/** `tag` may carry classes, as in "p.note". Strings become text nodes, so they are never read as markup. */
export function element(tag: string, ...children: Child[]): HTMLElement {
  const [name, ...classes] = tag.split(".");
  const node = document.createElement(name);
  if (classes.length > 0) node.classList.add(...classes);
  node.append(...children.filter((child) => child !== false && child !== undefined));
  return node;
}

/** A label, a name or a cell, which cannot reorder the line that it is in. Inside a chart, use `isolated`. */
export function userText(text: string): HTMLElement {
  return element("bdi", plain(text));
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
    requestAnimationFrame(() => holder.replaceChildren(draw(width)));
  }).observe(holder);
  return holder;
}
