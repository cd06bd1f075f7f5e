// A download that fails is explained, loses no draft, and works once the network is back.

import { ALERT, OUTPUT } from "../../bench/driver/tab.ts";
import { printing } from "../support/programs.ts";
import { expectRecovery, test } from "./test.ts";

/** The file, the page that needs it, the message, and the button that mends it if not a reload. */
const FAILURES: [RegExp, string, string, string?][] = [
  [/app\.js/, "lab/fib", "Spanlab could not be loaded"],
  [/app_bg\.wasm/, "lab/fib", "Spanlab could not be loaded"],
  [/analysis-worker\.js/, "lab/fib", "engine could not be", "Restart the engine"],
  [/runtime_wasm_bg\.wasm/, "lab/fib", "engine could not be", "Restart the engine"],
  [/editor\.js/, "lab/fib", "editor could not be loaded"],
  // A development build has no parts, and fails at the chapter.
  [/split_course|chapters\//, "learn/races", "part of Spanlab could not be loaded"],
  [/chapters\//, "learn/races", "part of Spanlab could not be loaded"],
];

test.beforeEach(async ({ host, view }) => {
  host.isolateByHeaders();
  const files = [{ name: "fib.c", text: printing("my draft") }];
  const draft = { version: 1, value: { files, arguments: "", large_arguments: "", stdin: "" } };
  // A script has the site's origin.
  await view.goto(`${host.url}service-worker.js`);
  await view.evaluate(
    (text) => localStorage.setItem("spanlab.draft.fib", text),
    JSON.stringify(draft),
  );
});

for (const [file, route, message, button] of FAILURES) {
  test(`${file.source} does not come`, async ({ host, view, tab }) => {
    host.drops = file;
    await view.goto(`${host.url}#/${route}`);
    await tab.see(`${ALERT}:not([hidden])`, message);
    host.drops = undefined;
    await (button ? tab.press(button) : view.reload());
    await tab.visit("lab/fib");
    await tab.see(OUTPUT, "my draft");
  });
}

test("a script of the runner does not come, and the next run needs no reload", async ({
  host,
  view,
  tab,
}) => {
  await view.goto(`${host.url}#/lab/fib`);
  await tab.see(OUTPUT, "my draft");
  for (const file of [/runner\.js/, /runner-coordinator\.js/, /runner-worker\.js/]) {
    host.drops = file;
    await tab.press("Run on workers");
    await tab.see(ALERT, "could not be downloaded");
    await tab.press("Dismiss");
    await tab.seeNo(ALERT);
  }
  host.drops = undefined;
  await expectRecovery(tab, "my draft");
});
