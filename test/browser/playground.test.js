import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, utimesSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { loadModel } from "../../src/index.js";
import { browserName, overflows, retype } from "../support/browser.js";
import { CLI, examplePath, workspace } from "../support/command.js";
import { patiently, usePlayground } from "../support/playground.js";

const start = usePlayground();
const { folder, json, path, run, succeed, write } = workspace();

const BLEND = ["--model", "blend"];
const PENGUINS = [examplePath("penguins"), "--target", "species"];

const commandScore = (...args) => json("cv", ...args).accuracy.mean.toFixed(3);
const lines = (length, line) => Array.from({ length }, (_, r) => `${line(r)}\n`).join("");
const table = (name, header, length, line) => path(write(name, `${header}\n${lines(length, line)}`));
const typeOf = (page, name) => page.getByLabel(`Type of ${name}`, { exact: true });
const cell = (page, name) => page.locator("#trial:not(.stale) #row label", { hasText: name }).locator("input, select");

/** Engines differ in the last digit of a logarithm, and so in that of a probability or a fitted weight. */
const rounded = (text) =>
  text.replace(/"checksum":"\w+"/, "").replace(/-?\d+\.\d{10,}(e-\d+)?/g, (number) => Number(number).toFixed(7));

function trained(...args) {
  succeed("train", ...args, "-o", "model.json");
  return readFileSync(path("model.json"), "utf8");
}

/** What the command gives the first row of a file with the last model that was trained, as the page writes it. */
function commandShares(content) {
  const [, row] = succeed("predict", "model.json", write("row.txt", content), "--proba").split("\n");
  const shares = row.split(",").slice(1).map(Number);
  return shares.sort((a, b) => b - a).map((share) => `${(100 * share).toFixed(1)}%`);
}

const pageShares = async (page) =>
  (await page.locator("#verdict .meter > :last-child").allTextContents()).filter((text) => text.endsWith("%"));

/** No header, semicolons, decimal commas, and a gap mark of its own. */
const european = () =>
  path(
    write(
      "european.txt",
      lines(
        90,
        (r) =>
          `${r % 9 === 4 ? "-" : `${4 + (r % 2) + (r % 3)},${r % 7}`};${10 + ((r * r + (r % 2)) % 5)};${r % 2 ? "yes" : "no"}`,
      ),
    ),
  );

describe("results", () => {
  test("it starts with the blend, every setting gives what the command gives, and nothing is sent anywhere", async () => {
    const { page, url, score, set, errors, requests } = await start();
    expect(await page.inputValue("[name=model]")).toBe("auto");
    expect(await score()).toBe(commandScore(...PENGUINS, ...BLEND));
    await typeOf(page, "body_mass_g").selectOption("categorical");
    await typeOf(page, "island").selectOption("ignore");
    for (const setting of Object.entries({ target: "sex", model: "binned", folds: "4", seed: "9" }))
      await set(...setting);
    const flags = "--target sex --numeric binned --type body_mass_g=categorical --ignore island --folds 4 --seed 9";
    expect(await score()).toBe(commandScore(examplePath("penguins"), ...flags.split(" ")));
    expect(errors).toEqual([]);
    expect(requests.filter((request) => !request.startsWith(`GET ${url}`))).toEqual([]);
  });

  test("the first click after an edit downloads the model that the command writes", async () => {
    const { page, open, download } = await start();
    await open(european());
    await page.click("#reading summary");
    await retype(page.locator("#reading [name=na]"), "-");
    const saved = await download(() => page.click("#download", { delay: 100 }));
    expect(rounded(saved)).toBe(rounded(trained("european.txt", "--na", "-", ...BLEND)));
    expect(loadModel(saved).source).toMatchObject({ header: false, decimal: ",", na: ["-"] });
    await page.selectOption("[name=model]", "naive");
    expect(await download(() => page.click("#download"))).toBe(
      trained("european.txt", "--na", "-", "--model", "naive"),
    );
  });

  test("a workbook's sheet and a LIBSVM file give what the command gives", async () => {
    const { page, score, open, set, errors } = await start();
    await open("test/fixtures/files/openpyxl.xlsx");
    await page.getByText("has the sheets").waitFor();
    await set("sheet", "Penguins");
    expect(await score()).toBe(commandScore(...PENGUINS, ...BLEND));
    await open(
      path(
        write(
          "counts.svm",
          lines(60, (r) => `${r % 2} ${1 + (r % 5)}:2 ${9 + (r % 3)}:1`),
        ),
      ),
    );
    expect(await score()).toBe(commandScore("counts.svm"));
    expect(errors).toEqual([]);
  });

  test("the target is the likeliest, and the command's warnings appear with controls for flags", async () => {
    const { page, open } = await start();
    const row = (r) => `${r + 1},${r === 7 ? "" : r % 2},${(r * 7) % 31}.5,u${r}x,${"SCQ"[r % 3]}`;
    await open(table("ship.csv", "n,Survived,fare,user_id,Embarked", 120, row));
    expect(await page.inputValue("[name=target]")).toBe("Survived");
    const warned = (...args) =>
      run([...args, "ship.csv", "--target", "Survived", ...BLEND]).stderr.match(/(?<=^warning: ).*/gm);
    const expected = new Set([...warned("train", "-o", "model.json"), ...warned("cv")]);
    expect(expected.size).toBeGreaterThan(1);
    expect(await page.locator("#warnings li").allTextContents()).toEqual(
      Array.from(expected, (warning) => warning.replace("--ignore", "“Columns: leave out”")),
    );
  });

  test("the copied commands run in a shell, whatever the names hold", async () => {
    const { page, score, open, set, download } = await start();
    const row = (r) => `${(r * 5) % 11}\t${r % 4}\t${r % 7}\t${["<=50K", "it's", "a=b"][r % 3]}`;
    await open(table("-my $HOME's data.tsv", "a=b, c\t`x` $y\tit's *\tthe class", 90, row));
    await typeOf(page, "a=b, c").selectOption("categorical");
    await typeOf(page, "`x` $y").selectOption("ignore");
    for (const setting of Object.entries({
      separator: "tab",
      header: "true",
      na: "-1,n a",
      label: "a\\=b=<=50K",
      seed: "3",
    })) {
      await set(...setting);
    }
    await page.evaluate(() => {
      navigator.clipboard.writeText = async (text) => Object.assign(window, { copied: text });
    });
    async function runCopied(name, more = "") {
      await page.getByLabel(`Copy the ${name} command`).click();
      const script = `bayesfold() { "${process.execPath}" "${CLI}" "$@"; }; ${await page.evaluate(() => window.copied)} ${more}`;
      return execFileSync("sh", ["-c", script], { cwd: folder, encoding: "utf8", stdio: "pipe" });
    }
    const { accuracy, classes } = JSON.parse(await runCopied("cv", "--json"));
    expect([accuracy.mean.toFixed(3), classes]).toEqual([await score(), ["<=50K", "it's"]]);
    await runCopied("train");
    const saved = await download(() => page.click("#download"));
    expect(rounded(saved)).toBe(rounded(readFileSync(path("model.json"), "utf8")));
  });

  test("a second file's predictions are the command's, byte for byte", async () => {
    const { page, set, download } = await start();
    const [header, ...rows] = readFileSync(examplePath("penguins"), "utf8").trim().split("\n");
    const ids = ["=1+1", '"a,""b"""', "café"];
    const content = `id,${header}\n${lines(5000, (r) => `${ids[r % 3]},${rows[r % rows.length].replace("Dream", "Atlantis")}`)}`;
    await page.setInputFiles("#second-file", path(write("new.csv", Buffer.from(content, "latin1"))));
    await page.click("#scored .remedy");
    await page.keyboard.type("latin1");
    await set("target", "sex");
    await retype(page.locator("[name=keep]"), "id");
    const saved = await download(() => page.click("#download-predictions", { delay: 100 }));
    trained(examplePath("penguins"), "--target", "sex", ...BLEND);
    const command = "predict model.json new.csv --keep id --encoding latin1";
    expect(saved).toBe(succeed(...command.split(" ")));
    expect(await page.textContent("#scored")).toMatch(/5,000 predictions.*never saw.*Atlantis/);
    expect(await page.textContent("#scored code")).toBe(`bayesfold ${command}`);
    await page.check("[name=proba]");
    const withShares = await download(() => page.click("#download-predictions"));
    expect(rounded(withShares)).toBe(rounded(succeed(...command.split(" "), "--proba")));
  });
});

describe("columns", () => {
  test("the panel follows the reading options and the model", async () => {
    const { page, score, open, set } = await start();
    await open(table("marks.csv", "size,hue,y", 90, (r) => `${r % 2 ? "none" : r % 7},${"rgb"[r % 3]},${r % 5 < 2}`));
    expect(await typeOf(page, "size").inputValue()).toBe("categorical");
    await set("na", "none");
    expect(await typeOf(page, "size").inputValue()).toBe("number");
    await set("model", "categorical");
    expect(await typeOf(page, "size").inputValue()).toBe("categorical");
    expect(await score()).toBe(commandScore("marks.csv", "--na", "none", "--model", "categorical"));
  });

  test("after a read error the panel is there, and each remedy is a control", async () => {
    const { page, score, open } = await start();
    const row = (r) => `${r === 150 ? "about 4" : r % 13},${r % 5},${r % 3 ? "a" : "b"}`;
    await open(table("sales.csv", "price,units,y", 200, row));
    expect(await page.textContent("#message")).toMatch(
      /line 152.*list it under “Gap marks”.*“Columns: price → category”/,
    );
    await typeOf(page, "price").selectOption("ignore");
    expect(await score()).toBe(commandScore("sales.csv", "--ignore", "price", ...BLEND));
    await typeOf(page, "price").selectOption("");
    await page.getByRole("button", { name: "Gap marks" }).click();
    expect(await page.evaluate(() => document.activeElement.name)).toBe("na");
    await page.getByRole("button", { name: "price → category" }).click();
    expect(await score()).toBe(commandScore("sales.csv", "--type", "price=categorical", ...BLEND));

    await open(table("totals.csv", "total;y", 60, (r) => `${1 + (r % 4)},${100 + r};${r % 3 ? "a" : "b"}`));
    await page.getByRole("button", { name: "Thousands mark: comma" }).click();
    expect(await score()).toBe(commandScore("totals.csv", "--thousands", ",", ...BLEND));
  });

  test("every option that reading a file can suggest has a control", async () => {
    const { page } = await start();
    const sources = ["src/io", "src/workflows/dataset"].flatMap((root) =>
      readdirSync(root, { recursive: true }).flatMap((name) =>
        name.endsWith(".ts") ? readFileSync(`${root}/${name}`, "utf8") : [],
      ),
    );
    const cited = new Set(sources.join().match(/(?<=\boption\(")\w+/g));
    const named = await page.locator("#settings [name]").evaluateAll((fields) => fields.map(({ name }) => name));
    // The first two are the Columns panel. Only a source that cannot be read twice runs out of the third.
    expect([...cited].filter((option) => !named.includes(option)).sort()).toEqual(
      ["ignore", "types", "maxMemory"].sort(),
    );
  });

  test("a new file keeps the settings that still apply", async () => {
    const { page, score, open, set } = await start();
    const row = (r) => `${r % 11 === 0 ? "x" : r % 7},${r % 4},${"ab"[r % 2]},${"uvw"[r % 3]}`;
    await open(table("may.csv", "a,b,c,y", 80, row));
    await typeOf(page, "a").selectOption("number");
    await typeOf(page, "b").selectOption("categorical");
    for (const setting of Object.entries({ na: "x", header: "true", target: "c", model: "naive", folds: "3" }))
      await set(...setting);
    await open(table("june.csv", "a,b,c,y", 70, row));
    expect(await page.textContent("#lines code")).toBe(
      "bayesfold cv june.csv --target c --model naive --type a=number --type b=categorical --header --na x --folds 3 --seed 0",
    );
    await open(table("july.csv", "z,b,d,y", 70, row));
    const command = "july.csv --target y --model naive --type b=categorical --folds 3 --seed 0";
    expect(await page.textContent("#lines code")).toBe(`bayesfold cv ${command}`);
    expect(await score()).toBe(commandScore(...command.split(" ")));
  });
});

describe("a typed row", () => {
  test("is read as the file was", async () => {
    const { page, open, set } = await start();
    await open(european());
    await typeOf(page, "2").selectOption("number");
    await set("na", "-,NA");
    trained("european.txt", "--na", "-,NA", ...BLEND);
    expect(await cell(page, "1").inputValue()).toBe("4,0");
    for (const typed of ["6,1", "NA", "4,5", "-"]) {
      await retype(cell(page, "1"), typed);
      await patiently(() => pageShares(page)).toEqual(commandShares(`${typed};10\n`));
    }
    await retype(cell(page, "1"), "6.1");
    await patiently(() => page.textContent("#verdict")).toMatch(/"6.1" is not a plain number/);
    await retype(cell(page, "1"), "wide");
    await patiently(() => page.textContent("#verdict")).toMatch(/"wide" is not a number.*“Gap marks”/);
  });

  test("may have any category, chosen or typed", async () => {
    const { page, open } = await start();
    const row = (r) => `${r === 4321 ? "rare" : `k${r % 60}`},${r % 2100},${r % 4 === 0},${r % 3 === 0 ? "a" : "b"}`;
    await open(table("codes.csv", "kind,code,flag,y", 6000, row));
    await typeOf(page, "code").selectOption("categorical");
    trained("codes.csv", "--type", "code=categorical", ...BLEND);
    await cell(page, "kind").selectOption("rare");
    await cell(page, "flag").selectOption("false");
    await retype(cell(page, "code"), "12.0");
    await patiently(() => pageShares(page)).toEqual(commandShares("kind,code,flag\nrare,12,false\n"));
    expect(await page.textContent("#verdict")).not.toMatch(/never saw/);
    await retype(cell(page, "code"), "9999");
    await patiently(() => page.textContent("#verdict")).toMatch(/never saw and skips, in 1 row: "9999"/);
  });

  test("takes a JSON file's booleans, and its NA as a word", async () => {
    const { page, open } = await start();
    const record = (r) =>
      JSON.stringify({ region: ["NA", "EU", "AS"][r % 3], paid: r % 4 === 0, y: r % 6 < 2 ? "a" : "b" });
    await open(path(write("records.jsonl", lines(90, record))));
    trained("records.jsonl", ...BLEND);
    await patiently(() => pageShares(page)).toEqual(commandShares(record(0)));
    await cell(page, "paid").selectOption("false");
    await patiently(() => pageShares(page)).toEqual(commandShares('{"region":"NA","paid":false}'));
  });

  test("has a field for every column, and a search finds each one's type", async () => {
    const { page, open } = await start();
    const names = Array.from({ length: 230 }, (_, j) => `c${j}`);
    await open(table("wide.csv", `${names},y`, 40, (r) => `${names.map((_, j) => (r * j) % 17)},${"ab"[r % 2]}`));
    await patiently(() => page.locator("#row label").allTextContents()).toEqual(names);
    await retype(page.locator("#search"), "c229");
    await typeOf(page, "c229").selectOption("ignore");
    await patiently(() => page.locator("#row label").count()).toBe(229);
  });
});

describe("the page", () => {
  test("by keyboard at phone width: an example, a typed row, the race and the model", async () => {
    const { page, download } = await start(360);
    await page.focus("#file");
    for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
    await patiently(() => page.textContent("#verdict h3")).toBe("setosa");
    await retype(cell(page, "petal_length"), "6.5");
    await retype(cell(page, "petal_width"), "2.3");
    await patiently(() => page.textContent("#verdict")).toMatch(/^virginica.*Why not.*petal/);
    const saved = await download(() => page.press("#download", "Enter"));
    expect(loadModel(saved).predictOne({ petal_width: 0.2 })).toBe("setosa");
    await page.press("#race", "Enter");
    await patiently(() => page.locator("#laps .meter").count()).toBe(6);
    expect(await overflows(page)).toBe(false);
  });

  test("a dropped file's error appears in view, and an image is refused by name", async () => {
    const { page, open } = await start(360);
    const dataTransfer = await page.evaluateHandle(() => {
      const transfer = new DataTransfer();
      transfer.items.add(new File(["a,b\n1,x\n2,y\n3\n4,x\n"], "short.csv"));
      return transfer;
    });
    await page.dispatchEvent("body", "drop", { dataTransfer });
    await patiently(() => page.textContent("#message")).toMatch(/short.csv line 4/);
    const { y, height } = await page.locator("#problem").boundingBox();
    expect(y > 0 && y + height < 900).toBe(true);
    await open(path(write("photo.png", Buffer.from("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "latin1"))));
    expect(await page.textContent("#message")).toMatch(/photo.png is a PNG image/);
  });

  test("a large file shows progress, can be cancelled, and is not abandoned for the race", async () => {
    const { page, score } = await start();
    const [header, ...rows] = readFileSync(examplePath("breast-cancer"), "utf8").split(/(?<=\n)/);
    await page.setInputFiles("#file", path(write("large.csv", header + rows.join("").repeat(500))));
    await page.locator("#cancel").dispatchEvent("click");
    expect(await page.locator("#report.stale, #busy[hidden]").count()).toBe(2);
    await page.selectOption("[name=model]", "gaussian");
    await page.waitForSelector("#busy progress");
    await page.locator("#race").dispatchEvent("click");
    expect(await score()).toMatch(/^0\.94/);
    expect(await page.textContent("#summary")).toMatch(/284,500 rows/);
    await patiently(() => page.locator("#laps .meter").count()).toBe(6);
  });

  test.runIf(browserName === "chromium")("a file that has changed on disk is asked for again", async () => {
    const { page, open, set } = await start();
    const file = table("edited.csv", "a,y", 40, (r) => `${r % 7},${"ab"[r % 2]}`);
    await open(file);
    utimesSync(file, 1, 1);
    await set("seed", "1");
    expect(await page.textContent("#message")).toMatch(/edited.csv has changed/);
    await open(file);
    expect(await page.isHidden("#problem")).toBe(true);
  });

  test("long names are whole on a phone", async () => {
    const { page, open } = await start(375);
    const long = "customer_satisfaction_with_the_delivery_in_quarter_";
    await open(table("long.csv", `${long}1,${long}2,y`, 60, (r) => `${r % 7},${r % 4},${long}${"ab"[r % 2]}`));
    const names = page.locator("#columns bdi, #verdict .meter > :first-child, #row label");
    const isCut = (nodes) =>
      nodes.map(
        (node) =>
          (node.scrollWidth > node.clientWidth + 1 && node.clientWidth > 0) ||
          node.offsetWidth > node.parentNode.offsetWidth,
      );
    // Three columns, two classes, two reasons and two fields.
    expect(await names.evaluateAll(isCut)).toEqual(Array(9).fill(false));
    expect(await overflows(page)).toBe(false);
  });

  test.each([false, true])("it follows the theme, dark: %s", async (dark) => {
    const { page } = await start(1280, { dark });
    const isDark = (node, property) => Number(getComputedStyle(node)[property].match(/\d+/)[0]) < 128;
    for (const selector of ["body", "#trial", "[name=target]"]) {
      expect(await page.locator(selector).evaluate(isDark, "backgroundColor")).toBe(dark);
      expect(await page.locator(selector).evaluate(isDark, "color")).toBe(!dark);
    }
  });
});
