/** One way to run a kernel: a runtime, on some number of workers. */
export type Contender = (kernel: string) => Promise<Sample>;

export interface Sample {
  /** The region of interest alone. */
  milliseconds: number;
  checksum: string;
}
