// Fits names into a narrow space, and keeps them apart.

function shorten(characters: readonly string[], most: number): string {
  return characters.length > most ? `${characters.slice(0, most - 1).join("")}…` : characters.join("");
}

function sharedLength(a: readonly string[], b: readonly string[]): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** The name from the word at which it parts from the one most like it, after as much of its start as there is room for. */
function aroundDifference(name: readonly string[], difference: number, most: number): string {
  let from = name[difference] === " " ? difference + 1 : difference;
  while (from > difference - most + 3 && /[\p{L}\p{N}]/u.test(name[from - 1])) from--;
  const start = name.slice(0, Math.max(0, most - 1 - (name.length - from)));
  return `${start.join("")}…${shorten(name.slice(from), most - 1)}`;
}

/** Each name in at most `most` characters. Names that differ still do: as a last resort they are numbered, from 1. */
export function shortNames(names: readonly string[], most: number): string[] {
  const distinct = [...new Set(names)];
  const spelled = distinct.map((name) => Array.from(name));
  let short = spelled.map((name) => {
    if (name.length <= most) return name.join("");
    const shared = Math.max(...spelled.map((other) => (other === name ? 0 : sharedLength(name, other))));
    return shared < most - 1 ? shorten(name, most) : aroundDifference(name, shared, most);
  });
  if (new Set(short).size < distinct.length)
    short = short.map((name, i) => shorten(Array.from(`${i + 1}. ${name}`), most));
  return names.map((name) => short[distinct.indexOf(name)]);
}
