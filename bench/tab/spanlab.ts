import type { Programs } from "../../assets/scripts/programs.ts";
import type { Contender } from "./contender.ts";

/** The very engine and runner that the site ships. */
const programs = loadFromSite();

export function spanlab(flavour: "serial" | "parallel", workers: number): Contender {
  const images = new Map<string, ReturnType<Programs["build"]>>();
  return async (kernel) => {
    const lab = await programs;
    const image = images.get(kernel) ?? lab.build(await sourceOf(kernel), flavour);
    images.set(kernel, image);
    const { output, milliseconds } = await lab.run(image, { workers, warmUp: true });
    return { milliseconds, checksum: output.trim() };
  };
}

async function loadFromSite(): Promise<Programs> {
  const index = new DOMParser().parseFromString(await fetchText("../"), "text/html");
  const assets = index.querySelector<HTMLMetaElement>("meta[name=spanlab-assets]")?.content;
  const script = new URL(`../${assets}programs.js`, location.href);
  return (await import(script.href)).Programs.load();
}

async function sourceOf(kernel: string): Promise<string> {
  const header = await fetchText("kernels/kernel.h");
  return (await fetchText(`kernels/${kernel}.c`)).replace('#include "kernel.h"', () => header);
}

async function fetchText(url: string): Promise<string> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot fetch ${url}: ${response.status}`);
  return response.text();
}
