import { mainDoing } from "./support/programs.ts";
import { expect, test } from "./support/test.ts";

const HOMEWORK = {
  "bump.h": "extern int total;\r\nvoid bump(void);\r\n",
  "bump.c": '#include "bump.h"\r\nint total;\r\nvoid bump(void) {\r\n  total++;\r\n}\r\n',
  "hw.c": mainDoing(
    'cilk_spawn bump(); bump(); cilk_sync; printf("%d", total);',
    '#include "bump.h"',
  ),
};

test("opened files link, are marked in the right tab, and are kept", async ({
  lab,
  tools,
  page,
}) => {
  await lab.open("own");
  await tools.openFiles(HOMEWORK);
  await expect(tools.fileTabs).toHaveText(Object.keys(HOMEWORK));
  await expect(lab.output).toHaveText("2");
  await expect(lab.verdict).toHaveText("1 race");
  await expect(lab.warningMarks).toHaveCount(0);
  await lab.button("bump.c:4").click();
  await expect(lab.warningMarks).toHaveText("total++;");

  await page.keyboard.type("oops ");
  await expect(lab.problems).toContainText(/bump.c:4.*oops/);
  await expect(lab.errorMarks).toHaveCount(1);
  await lab.button("hw.c").click();
  await expect(lab.errorMarks).toHaveCount(0);

  await page.reload();
  await expect(tools.fileTabs).toHaveText(Object.keys(HOMEWORK));
});

test("a file can be added, renamed, closed and brought back", async ({ lab, tools }) => {
  await lab.open("fib");
  await lab.button("New file").click();
  await tools.fileName.fill("fib.c");
  await tools.fileName.press("Enter");
  await expect(tools.fileNotice).toContainText("already a file called fib.c");
  await lab.button("Rename untitled.c").click();
  await tools.fileName.fill("extra.h");
  await tools.fileName.press("Enter");
  await expect(lab.button("extra.h")).toBeFocused();
  await lab.paste("#define EXTRA 1");

  await lab.button("Close extra.h").click();
  await expect(tools.fileTabs).toHaveText(["fib.c"]);
  await lab.button("Undo").click();
  await expect(tools.fileTabs).toHaveText(["fib.c", "extra.h"]);
  await expect(lab.editor).toHaveText("#define EXTRA 1");
});

test("a file dropped on the editor opens as a tab, and is not pasted", async ({ lab, tools }) => {
  await lab.open("fib");
  await tools.dropFile(lab.editor, "dropped.c", "int dropped;");
  await expect(tools.fileTabs).toHaveText(["fib.c", "dropped.c"]);
  await lab.button("Undo").click();
  await expect(lab.editor).toContainText("fib");
  await expect(lab.button("Back to the original")).toBeHidden();
});

test("files that cannot be used are refused, with the reason", async ({ lab, tools }) => {
  await lab.open("fib");
  const refusals = [
    ["sort.cpp", "", "is C++"],
    ["binary.c", "\0\0", "not UTF-8 text"],
    ["large.c", " ".repeat(5 << 20), "4 MiB"],
  ] as const;
  for (const [name, text, reason] of refusals) {
    await tools.openFiles({ [name]: text });
    await expect(tools.fileNotice).toContainText(reason);
  }
  await expect(tools.fileTabs).toHaveText(["fib.c"]);
});
