import { OwnTimingsPage } from "./pages/own-timings.ts";
import { seriousViolations } from "./support/axe.ts";
import { expect, test } from "./support/test.ts";

test("a paste is fitted, a bad cell is named, and a file can be undone", async ({ page }) => {
  const lab = new OwnTimingsPage(page);
  await lab.open();
  await lab.table.fill("My runs\n\nms\tCores\n55\t2\n32,5\t4\n21,25\t8\n");
  await expect(lab.rows).toHaveCount(3);
  await expect(lab.verdict).toContainText("about 10% of the work is not shared");
  await expect(lab.notes).toContainText("the speedup on 2 workers is assumed to be 2");
  expect(await seriousViolations(page)).toEqual([]);

  await lab.table.fill("P,time\n1,8\n2,soon");
  await expect(lab.status).toContainText("line 3: soon is not a time");

  await lab.openFile(Buffer.from("\ufeffthreads\tseconds\r\n1\t8\r\n2\t4\r\n", "utf16le"));
  await expect(lab.verdict).toContainText("Nothing limits scaling yet");
  await lab.undo.click();
  await expect(lab.table).toHaveValue("P,time\n1,8\n2,soon");
});

test("a chart leaves as SVG, PNG and CSV, and names stay text", async ({ page }) => {
  const lab = new OwnTimingsPage(page);
  const script = "<script>throw 1</script>";
  await lab.open();
  await lab.table.fill(`tag,1c time (s),2c time (s)\n${script},8,5\n=1+1,8,4\n`);
  await expect(lab.series.locator("option")).toHaveText([script, "=1+1"]);

  const svg = await lab.exportChart("Picture (SVG)");
  const texts = await page.evaluate((source) => {
    const picture = new DOMParser().parseFromString(source, "image/svg+xml");
    const found = picture.querySelectorAll("text, script, parsererror");
    return [...found].map((it) => `${it.tagName}: ${it.textContent?.trim()}`);
  }, svg.bytes.toString());
  expect(svg.name).toBe("speedup.svg");
  expect(texts).toEqual(expect.arrayContaining(["text: Speedup", `text: ${script} (measured)`]));
  expect(texts.filter((text) => !text.startsWith("text: "))).toEqual([]);

  const { bytes: png } = await lab.exportChart("Picture (PNG)");
  expect([png.subarray(1, 4).toString(), png.readUInt32BE(16)]).toEqual(["PNG", 1760]);

  await lab.series.selectOption("=1+1");
  await expect(lab.verdict).toContainText("Nothing limits scaling yet");
  const values = await lab.exportChart("Values (CSV)");
  expect(values.bytes.toString()).toContain("Workers (P),'=1+1 [measured]");
  const fit = await lab.download("Download the fit as CSV");
  expect(fit.bytes.toString()).toContain("\n2,1,4,2,1,0,");
});
