/** A worker whose script could not be fetched gives an error with no message. */
export const NOT_DOWNLOADED = "a script could not be downloaded. Check your connection.";

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
