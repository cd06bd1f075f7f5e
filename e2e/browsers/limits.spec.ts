// Each limit in the page, just below and just above. Above, the message names it.

import { ALERT, OUTPUT, PROBLEMS, type Tab } from "../../bench/driver/tab.ts";
import { linkTo } from "../pages/sharing.ts";
import { mainDoing } from "../support/programs.ts";
import { test } from "./test.ts";

const MEBIBYTE = 1 << 20;
const NOTICES = ".console-notice";

/** The statements, and then a word to show that they ran. */
async function expectToRun(tab: Tab, word: string, statements: string, before = "") {
  await tab.paste(mainDoing(`${statements} puts("${word}");`, before));
  await tab.see(OUTPUT, word);
}

async function expectRefusal(tab: Tab, message: string, statements: string, before = "") {
  await tab.paste(mainDoing(statements, before));
  await tab.see(PROBLEMS, message);
}

function sideWith(more: object) {
  return { files: [{ name: "main.c", text: mainDoing('puts("linked");') }], workers: 2, ...more };
}

function routeOf(side: object): string {
  return linkTo(side).slice("./#/".length);
}

test.beforeEach(async ({ host, view, tab }) => {
  host.isolateByHeaders();
  await view.goto(`${host.url}#/lab/own`);
  await tab.waitUntilDrawn();
});

test("nesting fits a browser's stack", async ({ tab }) => {
  const shapes = [
    ["x + (", "x", ")"],
    ["({", "x", ";})"],
    ["if (x) {", "x++;", "}"],
    ["cilk_for (int i = 0; i < x; i++) ", "f(x)", ""],
    ["SAME(", "x", ")"],
  ];
  const before = "#define SAME(x) x\nint x; int f(int x) { return x; }";
  for (const [index, [open = "", middle, close = ""]] of shapes.entries()) {
    const nest = (depth: number) => `${open.repeat(depth)}${middle}${close.repeat(depth)};`;
    await expectToRun(tab, `shape ${index}`, nest(256), before);
    await expectRefusal(tab, "256", nest(260), before);
  }
});

test("output", async ({ tab }) => {
  await expectToRun(tab, "all", `printf("%${MEBIBYTE - 4}d", 7);`);
  await tab.seeNo(NOTICES);
  await expectToRun(tab, "most", `printf("%${MEBIBYTE - 4}d", 7);`);
  await tab.see(NOTICES, "the last 1 MiB is shown, without 1 earlier byte");
});

test("simulated workers, and a link's size", async ({ tab }) => {
  await tab.visit(routeOf(sideWith({ workers: 257 })));
  await tab.see(ALERT, "1 to 256");
  await tab.visit(routeOf(sideWith({ workers: 256 })));
  await tab.see(OUTPUT, "linked");

  const room = 4 * MEBIBYTE - JSON.stringify({ sides: [sideWith({ stdin: "" })] }).length;
  await tab.visit(routeOf(sideWith({ stdin: " ".repeat(room + 1) })));
  await tab.see(ALERT, "at most 4 MiB");
  await tab.visit(routeOf(sideWith({ stdin: " ".repeat(room) })));
  await tab.see(OUTPUT, "linked");
});

test("memory, and the pragma that raises it", async ({ tab }) => {
  const headers = "#include <assert.h>\n#include <stdlib.h>\n";
  const taking = (size: number) =>
    `char *all = malloc(${size}L << 20); assert(all); all[(${size}L << 20) - 1] = 1;`;
  await expectToRun(tab, "247", taking(247), headers);
  await expectRefusal(tab, "limited to 256 MiB", taking(248), headers);
  await expectRefusal(tab, "2048", "", "#pragma spanlab memory 2049");
  await expectToRun(tab, "300", taking(300), `${headers}#pragma spanlab memory 400`);
  await tab.recordOnWorkers();
  await tab.see(OUTPUT, "300");
});

test.describe("the slow ones", () => {
  test.skip(!process.env.SPANLAB_ALL_LIMITS, "Set SPANLAB_ALL_LIMITS=1.");

  test("expanded source", async ({ tab }) => {
    const kibibyte = `#define K "${"x".repeat(1022)}"`;
    // The headers have some of it.
    await expectToRun(tab, "fits", `(void)sizeof(${"K ".repeat(4080)});`, kibibyte);
    await expectRefusal(tab, "limit of 4 MiB", `(void)sizeof(${"K ".repeat(4096)});`, kibibyte);
  });

  test("strands", async ({ tab }) => {
    const spawning = (count: number) =>
      `for (int i = 0; i < ${count}; i++) cilk_spawn f(); cilk_sync;`;
    await expectToRun(tab, "above", spawning(500_000), "void f(void) {}");
    await tab.see(NOTICES, "1,000,002 strands, and at most 1,000,000");
    await expectToRun(tab, "below", spawning(499_999), "void f(void) {}");
    await tab.waitUntilDrawn();
    await tab.seeNo(NOTICES);
  });

  test("real workers", async ({ browserName, tab }) => {
    test.skip(browserName === "firefox", "It would freeze: see bench/driver/undriven.ts.");
    for (const [workers, caption] of [
      [32, "32 real workers ·"],
      [33, "32 real workers (the most allowed)"],
    ] as const) {
      await tab.visit(routeOf(sideWith({ workers })));
      await tab.see(".toolbar-sliders", String(workers));
      await tab.see(OUTPUT, "linked");
      await tab.press("Run on workers");
      await tab.see(".lab", caption);
    }
  });

  test("the most memory", async ({ tab }) => {
    const before = "#include <assert.h>\n#include <stdlib.h>\n#pragma spanlab memory 2048";
    await expectRefusal(tab, "limited to 2048 MiB", "assert(malloc(2040L << 20));", before);
    await expectToRun(
      tab,
      "fits",
      "char *all = malloc(2000L << 20); all[(2000L << 20) - 1] = 1;",
      before,
    );
    await tab.recordOnWorkers();
    await tab.see(OUTPUT, "fits");
  });

  for (const [lab, text, sign] of [
    ["graphs", "digraph { a [cost=4321] }", "4,321"],
    ["timings", "workers,time\n1,4321\n2,3000\n4,2000", "4,321"],
    ["cache", " L 10,4\n".repeat(4321), "4,321"],
  ] as const) {
    test(`a file for the ${lab} lab`, async ({ tab }) => {
      await tab.visit(`labs/${lab}`);
      await tab.see(`[data-topic=${lab}] [data-metric], [data-topic=${lab}] td`);
      await tab.dropFile(text, 64 * MEBIBYTE + 1);
      await tab.see(".notice, [role=alert], [role=status]", "64 MiB");
      await tab.dropFile(text, 64 * MEBIBYTE);
      await tab.see("[data-metric], td", sign);
    });
  }
});
