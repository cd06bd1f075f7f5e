// Finds the page's tasks in a Chromium trace, between the marks that a visit leaves.

/** The longest task of one step, by each clock. */
export interface Stall {
  interaction: string;
  step: string;
  cpu_ms: number;
  wall_ms: number;
}

/** Times are in microseconds. `tdur` counts only while the thread was on a core. */
export interface TraceEvent {
  name: string;
  cat: string;
  pid: number;
  tid: number;
  ts: number;
  dur?: number;
  tdur?: number;
}

export const CATEGORIES = ["-*", "disabled-by-default-devtools.timeline", "blink.user_timing"];
export const END_MARK = "step ends";
const START_MARK = "step starts ";

export function startMark(interaction: string, step: string): string {
  return START_MARK + JSON.stringify([interaction, step]);
}

export function stallsIn(events: TraceEvent[]): Stall[] {
  return stepsIn(events).map(({ interaction, step, tasks }) => {
    const longest = (clock: "dur" | "tdur") =>
      tasks.reduce((most, task) => Math.max(most, task[clock] ?? 0), 0) / 1000;
    return { interaction, step, cpu_ms: longest("tdur"), wall_ms: longest("dur") };
  });
}

export function stepsIn(events: TraceEvent[]) {
  const tasks = events.filter((event) => event.name === "RunTask");
  const marks = events
    .filter((event) => event.name.startsWith(START_MARK) || event.name === END_MARK)
    .sort((one, other) => one.ts - other.ts);
  return marks.flatMap((start, index) => {
    const end = marks[index + 1];
    if (start.name === END_MARK || !end) return [];
    const [interaction, step]: [string, string] = JSON.parse(start.name.slice(START_MARK.length));
    // A step that loads the page may end in another process than it began in.
    const isInStep = (task: TraceEvent) =>
      task.pid === end.pid && task.tid === end.tid && task.ts > start.ts && task.ts < end.ts;
    const found = tasks.filter(isInStep);
    if (found.length === 0) throw new Error(`the trace has no task in “${interaction}”`);
    return [{ interaction, step, tasks: found }];
  });
}
