// A static host with no special headers, which serves the site under a sub-path.

import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

const FOLDER = "/courses/parallel/";

export class PlainHost {
  /** Relative to the site, in order. */
  readonly requests: string[] = [];
  /** Stands in for the site's own. */
  serviceWorker: string | undefined;
  /** Is put into the name of the assets' folder, as a new release would change it. */
  release = "";
  /** The files whose connection breaks. */
  drops: RegExp | undefined;

  private headers = {};
  private framingPage = "";
  private port = 0;

  private readonly server = createServer(async (request, response) => {
    const path = request.url?.startsWith(FOLDER) ? request.url.slice(FOLDER.length) : "missing";
    this.requests.push(path);
    if (this.drops?.test(path)) return response.destroy();
    const { status, type, body } = await this.answer(path);
    response.writeHead(status, { "Content-Type": type, ...this.headers }).end(body);
  });

  constructor(private readonly site: string) {}

  get url(): string {
    return `http://127.0.0.1:${this.port}${FOLDER}`;
  }

  async start(): Promise<void> {
    await new Promise<void>((resolve) => this.server.listen(0, "127.0.0.1", resolve));
    this.port = (this.server.address() as AddressInfo).port;
  }

  /** With no service worker, whose cache would hide a download that fails. */
  isolateByHeaders(): void {
    this.serviceWorker = "not a script";
    this.headers = {
      "Cross-Origin-Opener-Policy": "same-origin",
      "Cross-Origin-Embedder-Policy": "require-corp",
    };
  }

  /** The address of a page that frames the site. To a browser, localhost is another site. */
  framing(route: string): string {
    this.framingPage = `<iframe width="1300" height="700" src="${this.url}${route}"></iframe>`;
    return `http://localhost:${this.port}${FOLDER}framing`;
  }

  stop(): void {
    this.server.closeAllConnections();
    this.server.close();
  }

  private async answer(path: string) {
    if (path === "framing") return { status: 200, type: "text/html", body: this.framingPage };
    if (path === "service-worker.js" && this.serviceWorker !== undefined) {
      return { status: 200, type: "text/javascript", body: this.serviceWorker };
    }
    const assets = `assets-${this.release}`;
    const isGone = path.startsWith("assets-") && !path.startsWith(assets);
    const found = await fetch(this.site + (isGone ? "missing" : path.replace(assets, "assets-")));
    const bytes = Buffer.from(await found.arrayBuffer());
    const body = path === "" ? bytes.toString().replaceAll('"assets-', `"${assets}`) : bytes;
    return { status: found.status, type: found.headers.get("Content-Type") ?? "", body };
  }
}
