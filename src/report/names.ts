// Fits names into a narrow space, and keeps them apart.

function shorten(characters: readonly string[], most: number): string {
  return characters.length > most ? `${characters.slice(0, most - 1).join("")}…` : characters.join("");
}

function sharedLength(a: readonly string[], b: readonly string[]): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** Keeps a little of the start, and goes on from the word at which the name parts from the one most like it. */
function aroundDifference(name: readonly string[], difference: number, most: number): string {
  const head = Math.floor(most / 4);
  const room = most - head - 1;
  let from = difference;
  while (from > difference - room / 2 && /[\p{L}\p{N}]/u.test(name[from - 1])) from--;
  return `${name.slice(0, head).join("")}…${shorten(name.slice(Math.min(from, name.length - room)), room)}`;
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
