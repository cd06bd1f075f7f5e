import { button, verdict } from "./pages/course.ts";
import { KeyboardLearner } from "./pages/keyboard-learner.ts";
import { chapter } from "./support/chapters.ts";
import { expect, test } from "./support/test.ts";

const CHAPTER = "work-and-span";

test("a chapter is finished by keyboard alone, and a reload finds the progress", async ({
  course,
  page,
}) => {
  test.slow();
  const learner = new KeyboardLearner(page);
  await course.openContents();
  await learner.press(page.getByRole("link", { name: "Work and span", exact: true }));
  await expect(page.getByRole("heading", { level: 1, name: "Work and span" })).toBeFocused();
  await expect(page).toHaveTitle("Work and span · Spanlab");
  await course.waitUntilPosed();
  const exercises = await course.exercises.all();
  for (const exercise of exercises) {
    await learner.tabTo(exercise);
    await learner.solve(exercise, chapter(CHAPTER).read("best-score-solved.c"));
  }
  await page.reload();
  await expect(course.tally).toHaveText(`${exercises.length} of ${exercises.length} solved`);
  await expect(page.getByTestId("chapter-ending")).toContainText("Chapter finished");
  await course.waitUntilPosed();
  await course.exercise("cut-the-span").scrollIntoViewIfNeeded();
  await expect(course.exercise("cut-the-span").getByRole("textbox")).toContainText("middle");
});

test("deques are predicted, and steals chosen, by keyboard alone", async ({ course, page }) => {
  const learner = new KeyboardLearner(page);
  await course.open("work-stealing");
  const steal = course.exercises.filter({ hasText: /Worker \d steals from worker \d/ }).first();
  const event = await steal.locator(".deques-event").innerText();
  const deque = steal.getByRole("group", { name: `Deque of worker ${event.match(/\d/g)?.[1]}` });
  const entries = deque.getByRole("button", { name: /^Remove/ });
  const count = await entries.count();
  await learner.press(deque.getByRole("button", { name: /at the head$/ }));
  await expect(entries).toHaveCount(count + 1);
  await learner.press(steal.getByTestId("check"));
  await expect(verdict(steal)).toContainText("Not yet.");
  await expect(steal.getByText("What happens", { exact: true })).toBeVisible();
  await learner.press(entries.first());
  await learner.press(entries.first());
  await learner.press(steal.getByTestId("check"));
  await expect(verdict(steal)).toContainText("Right.");
  await expect(steal.getByTestId("standing")).toHaveText("Solved after seeing the answer");

  await learner.solve(course.exercises.filter({ has: page.locator(".gantt-deque") }).first(), "");
});

test("the text can be read when the engine never arrives", async ({ page }) => {
  await page.route(/analysis-worker|runtime_wasm/, (route) => route.abort());
  await page.goto(`./#/learn/${CHAPTER}`);
  await expect(page.getByRole("heading", { name: "Two laws" })).toBeVisible();
  await expect(button(page, "Try again").first()).toBeVisible();
});

test("a figure keeps its height as it wakes, and stops playing out of view", async ({
  course,
  page,
}) => {
  await course.open(CHAPTER);
  const heights = () => course.figures.evaluateAll((all) => all.map((it) => it.clientHeight));
  const asleep = await heights();
  await expect(course.figures.last().locator("canvas")).toHaveCount(0);
  for (const figure of await course.figures.all()) {
    await figure.scrollIntoViewIfNeeded();
    await expect(figure.locator(".pane-status:not([hidden])")).toHaveCount(0);
  }
  expect(await heights()).toEqual(asleep);

  await button(course.figure("fib4"), "Play").click();
  await expect(button(course.figure("fib4"), "Pause")).toBeVisible();
  await page.getByTestId("chapter-ending").scrollIntoViewIfNeeded();
  await expect(button(course.figure("fib4"), "Play")).toBeVisible();
});

test("two setups play on one clock", async ({ course }) => {
  await course.open(`${CHAPTER}/figure-shapes`);
  const figure = course.figure("shapes");
  const narrations = figure.getByTestId("narration");
  const [chain, tree] = [narrations.first(), narrations.last()];
  await expect(figure.locator("[data-picture]")).toHaveCount(2);
  await button(figure, "Go to end").click();
  await expect(chain).toContainText("all the work is done");
  await expect(tree).toContainText("all the work is done");
  await button(figure, "Step back").click();
  await expect(chain).not.toContainText("all the work is done");
  await expect(tree).toContainText("all the work is done");
});

test("a figure opens in the Lab as it stands, and replaces no draft", async ({
  course,
  lab,
  page,
}) => {
  await lab.open("fib");
  await lab.editor.click();
  await page.keyboard.insertText("/* mine */");
  await course.open(`${CHAPTER}/figure-fib4`);
  await course.figure("fib4").getByRole("slider", { name: "Workers (P)" }).fill("3");
  await course.figure("fib4").getByRole("link", { name: "Open in the Lab" }).click();
  await expect(page.getByTestId("work")).toHaveText("17");
  await expect(page.getByRole("slider", { name: "Workers (P)" })).toHaveValue("3");
  await lab.editor.click();
  await page.keyboard.insertText("/* scratch */");

  await page.goBack();
  await expect(course.figure("fib4")).toBeInViewport();
  await course.figure("merge").getByRole("link", { name: "Open in the Lab" }).click();
  await expect(page.getByTestId("work")).toHaveText("10");
  await lab.open("fib");
  await expect(lab.editor).toContainText("/* mine */");
});

test("a term explains itself to a mouse and a keyboard", async ({ course, page }) => {
  await course.open(CHAPTER);
  const [term, card] = [button(page, "critical path").first(), page.getByRole("tooltip")];
  await term.hover();
  await expect(card).toContainText("longest");
  await term.click();
  await expect(card).toBeInViewport({ ratio: 1 });
  await page.keyboard.press("Escape");
  await expect(card).toHaveCount(0);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Shift+Tab");
  await expect(term).toHaveAccessibleDescription(/longest/);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true });

  test("a term explains itself to a finger", async ({ course, page }) => {
    await course.open(CHAPTER);
    await button(page, "critical path").first().tap();
    await expect(page.getByRole("tooltip")).toBeInViewport({ ratio: 1 });
    await page.touchscreen.tap(3, 3);
    await expect(page.getByRole("tooltip")).toHaveCount(0);
  });
});

test("an exercise gives a reply, a retry, and another variant that a reload keeps", async ({
  course,
  page,
}) => {
  await course.open(CHAPTER);
  const exercise = course.exercise("best-speedup");
  const prompt = exercise.locator(".question-prompt");
  await exercise.getByTestId("check").click();
  await expect(exercise.getByTestId("standing")).toHaveText("Not tried");
  await exercise.getByRole("textbox").fill("0.001");
  await page.keyboard.press("Enter");
  await expect(verdict(exercise)).toContainText("Not yet.");
  await expect(exercise.getByTestId("standing")).toHaveText("Tried");

  const first = await prompt.innerText();
  await button(exercise, "Another one").click();
  await expect(prompt).not.toHaveText(first);
  await expect(verdict(exercise)).toBeEmpty();
  const second = await prompt.innerText();
  await page.reload();
  await expect(prompt).toHaveText(second);
});

test("a right answer opens the working, and counts as unaided", async ({ course }) => {
  await course.open(CHAPTER);
  await course.choose("thousand-workers", /^8 steps/);
  const exercise = course.exercise("thousand-workers");
  await expect(exercise.getByText("Worked solution")).toBeVisible();
  await expect(exercise.getByTestId("standing")).toHaveText("Solved");
});

test("the glossary finds a word in names, then in definitions, and never in markup", async ({
  page,
}) => {
  await page.goto("./#/learn/glossary");
  const [field, names] = [page.getByRole("textbox"), page.getByRole("term")];
  await field.fill("Cache");
  await expect(names.first()).toHaveText("cache");
  await expect(names.filter({ hasText: "false sharing" })).toBeVisible();
  await field.fill("<mi>");
  await expect(names).toHaveCount(0);
});

test("the contents continue where the reader left off", async ({ course, page }) => {
  await course.open(CHAPTER);
  await page.getByRole("link", { name: "The shape decides" }).click();
  await page.getByRole("link", { name: "Learn", exact: true }).click();
  await page.getByRole("link", { name: "Continue: Work and span" }).click();
  await expect(page.getByRole("heading", { name: "The shape decides" })).toBeInViewport();
});

test("a linked section stays in place while the exercises above it arrive", async ({
  course,
  page,
}) => {
  await course.open(`${CHAPTER}/the-shape-decides`);
  const heading = page.getByRole("heading", { name: "The shape decides" });
  await expect(heading).toBeFocused();
  await expect.poll(async () => (await heading.boundingBox())?.y).toBeCloseTo(24, -1);
  await expect(page).toHaveURL(/the-shape-decides$/);
});

test("an unknown chapter is not found", async ({ page }) => {
  await page.goto("./#/learn/alchemy");
  await expect(page.getByRole("heading", { name: "There is no such page" })).toBeVisible();
  await expect(page).toHaveTitle("Page not found · Spanlab");
});

test("each steal cuts off a view of a reducer", async ({ course }) => {
  await course.open("reducers");
  const figure = course.figure("steals");
  const views = figure.getByTestId("reducer-views").getByRole("listitem");
  await figure.scrollIntoViewIfNeeded();
  await expect(views.last()).toContainText("merged");
  await button(figure, "Go to start").click();
  await expect(views).toHaveText(["#0#1#2#3#4#5#6#7original"]);
  await button(figure, "Next steal").click();
  await expect(views).toHaveText(["#0#1#2#3original", "#4#5#6#7new"]);
});
