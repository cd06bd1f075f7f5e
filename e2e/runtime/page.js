// The runner, driven through `programs.js` in an otherwise empty page.

export class RuntimePage {
  static async open(page) {
    await page.goto("./");
    const folder = await page.locator("meta[name=spanlab-assets]").getAttribute("content");
    const script = new URL(`${folder}programs.js`, page.url()).href;
    // A script shown as a document has the site's origin and isolation, and none of the Lab's work.
    await page.goto(script);
    await page.evaluate(async (address) => {
      window.programs = await (await import(address)).Programs.load();
    }, script);
    return new RuntimePage(page);
  }

  constructor(page) {
    this.page = page;
  }

  /** One result for each entry of `workers`. */
  run(source, flavour, workers, grain) {
    return this.page.evaluate(
      async ([source, flavour, counts, grain]) => {
        const image = window.programs.build(source, flavour, {}, grain);
        const results = [];
        for (const workers of counts) results.push(await window.programs.run(image, { workers }));
        return results;
      },
      [source, flavour, workers, grain],
    );
  }

  /** Stops the program once it has had time to start. */
  runAndStop(source, workers) {
    return this.page.evaluate(
      async ([source, workers]) => {
        const run = window.programs.run(window.programs.build(source, "parallel"), { workers });
        await new Promise((resolve) => setTimeout(resolve, 600));
        window.programs.stop();
        return run;
      },
      [source, workers],
    );
  }
}
