// Runs code in a page of Firefox with no WebDriver session. While there is one, Firefox 153 now and
// then freezes a worker that starts another, which no long test would survive.

import { EventEmitter, once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import type { Page } from "puppeteer-core";
import type { View } from "./tab.ts";

type Answer = { value?: unknown; error?: string };

/** Ends the session. From then on the page fetches its orders from a server, and posts each answer. */
export async function letGo(page: Page): Promise<View> {
  const requests = new EventEmitter();
  const server = createServer(async (request, response) => {
    response.setHeader("Access-Control-Allow-Origin", new URL(page.url()).origin);
    requests.emit("answer", JSON.parse(await text(request)), response);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const nextAnswer = () => once(requests, "answer") as Promise<[Answer, ServerResponse]>;

  const first = nextAnswer();
  await page.evaluate(obey, `http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  let [, waiting] = await first;
  await page.browser().disconnect();

  const call = async (code: unknown, values: unknown[], found = "") => {
    const answered = nextAnswer();
    waiting.end(`(${code})(${found}...${JSON.stringify(values)})`);
    const [{ value, error }, response] = await answered;
    waiting = response;
    if (error) throw new Error(error);
    return value;
  };
  const all = (selector: string) => `[...document.querySelectorAll(${JSON.stringify(selector)})]`;
  return {
    evaluate: (code, ...values) => call(code, values),
    $eval: (selector, code, ...values) => call(code, values, `${all(selector)}[0], `),
    $$eval: (selector, code, ...values) => call(code, values, `${all(selector)}, `),
  } as View;
}

function obey(server: string): void {
  const answer = async (last: Answer) => {
    const order = await (
      await fetch(server, { method: "POST", body: JSON.stringify(last) })
    ).text();
    Promise.resolve()
      .then(() => new Function(`return ${order}`)())
      .then(
        (value) => void answer({ value }),
        (error) => void answer({ error: String(error) }),
      );
  };
  answer({});
}
