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
  return make("div", { className: "meter" }, make("bdi", {}, name), groove, make("span", {}, figure));
}

export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  make("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** Dims what earlier settings gave. It stays in place, so that nothing moves from under a click. */
export function setStale(stale: boolean, ...ids: string[]): void {
  for (const id of ids) byId(id).classList.toggle("stale", stale);
}

export type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

export function fieldOf(form: HTMLFormElement, name: string): Field {
  return form.elements.namedItem(name) as Field;
}

/** Empties the picker, so that choosing the same file again, once it is mended, is a change too. */
export function onPick(picker: HTMLInputElement, open: (file: File) => void): void {
  picker.onchange = (event) => {
    event.stopPropagation();
    const file = picker.files?.[0];
    picker.value = "";
    if (file) open(file);
  };
}
