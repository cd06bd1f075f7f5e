// Notices a worker that has died without a word, as when the browser ends it to free memory.
// The worker holds a lock for as long as it lives, and its parent waits for that lock.

/** Gives the lock's name once it is held. An insecure origin has no locks. */
export function holdLifeLock(): Promise<string | undefined> {
  return new Promise((resolve) => {
    const name = `spanlab ${self.name} ${crypto.getRandomValues(new Uint32Array(3))}`;
    const holdForGood = () => new Promise(() => resolve(name));
    const request = navigator.locks?.request(name, holdForGood) ?? Promise.reject();
    request.catch(() => resolve(undefined));
  });
}

export function onDeath(lifeLock: string | undefined, react: () => void): void {
  if (lifeLock) navigator.locks.request(lifeLock, react);
}

export const KILLED = "the browser ended a worker, perhaps to free memory.";
