export function byId<Type extends HTMLElement = HTMLElement>(id: string): Type {
  return document.getElementById(id) as Type;
}

/** Strings become text, never markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** A named bar. A negative share is drawn in another colour. */
export function meter(name: string, share: number, figure: string): HTMLElement {
  const fill = make("span", { className: share < 0 ? "against" : "" });
  fill.style.width = `${100 * Math.abs(share)}%`;
  const groove = make("span", { className: "groove" }, fill);
  return make("div", { className: "meter" }, make("span", { title: name }, name), groove, make("span", {}, figure));
}
