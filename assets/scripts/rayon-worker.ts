// Holds one Rayon pool, whose size is this worker's name, and runs the kernels asked of it.

import loadKernels, { initThreadPool, runKernel } from "./rayon/rayon_kernels.js";
import { messageOf } from "./shared/errors.ts";

const ready = loadKernels().then(() => initThreadPool(Number(self.name)));

self.onmessage = async ({ data: kernel }: MessageEvent<string>) => {
  try {
    await ready;
    const { milliseconds, checksum } = runKernel(kernel);
    self.postMessage({ milliseconds, checksum: String(checksum) });
  } catch (error) {
    self.postMessage(messageOf(error));
  }
};
