/** Prints a Markdown table, with the first column to the left and the figures to the right. */
export function printTable(title: string, header: string[], rows: string[][]): void {
  const widths = header.map((_, column) =>
    Math.max(...[header, ...rows].map((row) => row[column]?.length ?? 0)),
  );
  const line = (cells: string[]) => {
    const padded = widths.map((width, column) =>
      (cells[column] ?? "")[column === 0 ? "padEnd" : "padStart"](width),
    );
    return `| ${padded.join(" | ")} |`;
  };
  const rule = widths.map((width, column) => "-".repeat(width - 1) + (column === 0 ? "-" : ":"));
  console.log(["", title, "", ...[header, rule, ...rows].map(line)].join("\n"));
}
