// Real workers need cross-origin isolation. Where the host sends no headers for it, the service
// worker adds them, and the page must be loaded once more to get them.

const HAS_RELOADED = "spanlab.reloaded-for-isolation";
const PATIENCE_MILLISECONDS = 3000;

/** Whether there is one. An insecure origin, a private window or a sandboxed frame may have none. */
export async function registerServiceWorker(): Promise<boolean> {
  try {
    return Boolean(await navigator.serviceWorker.register("service-worker.js"));
  } catch {
    return false;
  }
}

/** Never returns if it reloads the page. */
export async function isolate(hasServiceWorker: Promise<boolean>): Promise<void> {
  try {
    if (crossOriginIsolated) return sessionStorage.removeItem(HAS_RELOADED);
    if (sessionStorage.getItem(HAS_RELOADED)) return;
    const isActive = hasServiceWorker.then(
      async (has) => has && (await navigator.serviceWorker.ready),
    );
    const tooLate = new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS));
    if (!(await Promise.race([isActive, tooLate]))) return;
    sessionStorage.setItem(HAS_RELOADED, "yes");
  } catch {
    // With storage blocked nothing could stop a loop of reloads.
    return;
  }
  location.reload();
  await new Promise(() => {});
}
