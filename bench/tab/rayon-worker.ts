// Holds one Rayon pool, whose size is this worker's name, and runs the kernels asked of it.

import loadKernels, { initThreadPool, runKernel } from "./rayon_kernels.js";

const ready = loadKernels().then(() => initThreadPool(Number(self.name)));

self.onmessage = ({ data: kernel }: MessageEvent<string>) => {
  ready
    .then(() => {
      const { milliseconds, checksum } = runKernel(kernel);
      self.postMessage({ milliseconds, checksum: String(checksum) });
    })
    .catch(reportError);
};
