// Seeded support tickets: a short title, a longer body and the team that took each.

const TOPICS = {
  billing: "invoice refund charged card payment twice plan price",
  bugs: "crash error broken screen freezes update blank slow",
  login: "password reset locked account email code expired sign",
};
const COMMON = "the my is not please help again today with and after when it we can you".split(" ");

export function tickets(count) {
  let state = 1;
  const pick = (values) => {
    state = (state * 48271) % 2147483647;
    return values[state % values.length];
  };
  const teams = ["billing", "billing", "billing", "bugs", "bugs", "login"];
  const topical = (team) => pick(TOPICS[team].split(" "));
  const word = (team) =>
    pick([topical(team), topical(pick(teams)), topical(pick(teams)), pick(COMMON), pick(COMMON), `n${state % 400}`]);
  const text = (team, length) => Array.from({ length }, () => word(team)).join(" ");
  return Array.from({ length: count }, (_, r) => {
    const team = pick(teams);
    return { title: r % 17 === 5 ? null : text(team, 3), body: text(team, 9), team };
  });
}

export function csvOf(records, names = Object.keys(records[0])) {
  return [names, ...records.map((record) => names.map((name) => record[name] ?? ""))].join("\n");
}
