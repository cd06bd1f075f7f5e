// The exports of bench/kernels, whose bindings the build puts beside the bundled scripts.

export default function loadKernels(): Promise<unknown>;
export function initThreadPool(threads: number): Promise<unknown>;
export function runKernel(name: string): { milliseconds: number; checksum: bigint };
