// The lab that races Spanlab against Rayon.

import { TopicScreen } from "./screen.ts";

export class RayonPage extends TopicScreen {
  async open(): Promise<void> {
    await this.page.goto("./#/labs/rayon");
  }

  source(title: string) {
    return this.page.getByRole("group", { name: title });
  }

  /** Spanlab's speed over Rayon's. */
  lead(kernel: string) {
    return this.page.locator(`[data-kernel=${kernel}] .rayon-lead`);
  }

  get verdict() {
    return this.page.getByTestId("verdict");
  }

  get samples() {
    return this.page.getByTestId("samples");
  }
}
