/** A file of bench/kernels, such as `c/fib.c` or `src/fib.rs`. */
export async function kernelFile(path: string): Promise<string> {
  const response = await fetch(new URL(`./rayon/${path}`, import.meta.url));
  if (!response.ok) throw new Error(`${path} could not be downloaded (${response.status}).`);
  return response.text();
}
