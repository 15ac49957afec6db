export type Child = Node | string | false | undefined;

/** `tag` may carry classes, as in "p.note". Strings become text nodes, so they are never read as markup. */
export function element(tag: string, ...children: Child[]): HTMLElement {
  const [name, ...classes] = tag.split(".");
  const node = document.createElement(name);
  if (classes.length > 0) node.classList.add(...classes);
  node.append(...children.filter((child) => child !== false && child !== undefined));
  return node;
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
