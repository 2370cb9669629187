/**
 * Lines up cells that end in a tab. A column is as wide as its widest cell among neighbouring lines
 * that all have that column, which is what gives `kubectl describe` its ragged look.
 */
export function align(lines: string[], gap: number, least = 0): string {
  const rows = lines.map((line) => line.split("\t"));
  for (let column = 0; rows.some((row) => row.length > column + 1); column++) {
    for (let start = 0; start < rows.length; start++) {
      let end = start;
      let width = least;
      for (; rows[end]?.length > column + 1; end++) {
        width = Math.max(width, rows[end][column].length + gap);
      }
      for (; start < end; start++) rows[start][column] = rows[start][column].padEnd(width);
    }
  }
  return rows.map((row) => row.join("").trimEnd()).join("\n");
}

export function table(rows: string[][]): string {
  const lines = rows.map((row) => row.map((cell) => cell.replace(/[\t\n]/g, " ")).join("\t"));
  return align(lines, 3, 6);
}

const UNITS = { s: 1, m: 60, h: 3600, d: 86_400, y: 31_536_000 };
type Unit = keyof typeof UNITS;

/** Below each number of seconds, the unit of an age and that of its remainder. */
const SCALES: [number, Unit, Unit?][] = [
  [2 * UNITS.m, "s"],
  [10 * UNITS.m, "m", "s"],
  [3 * UNITS.h, "m"],
  [8 * UNITS.h, "h", "m"],
  [2 * UNITS.d, "h"],
  [8 * UNITS.d, "d", "h"],
  [2 * UNITS.y, "d"],
  [8 * UNITS.y, "y", "d"],
  [Infinity, "y"],
];

export function age(timestamp: string, now: number): string {
  const seconds = Math.max(0, Math.floor((now - Date.parse(timestamp)) / 1000));
  const [, unit, finer] = SCALES.find(([below]) => seconds < below) ?? [];
  if (!unit) return "<unknown>";
  const rest = finer ? Math.floor((seconds % UNITS[unit]) / UNITS[finer]) : 0;
  return `${Math.floor(seconds / UNITS[unit])}${unit}${rest ? `${rest}${finer}` : ""}`;
}

export function longDate(timestamp: string): string {
  return new Date(timestamp || "0001-01-01T00:00:00Z").toUTCString().replace("GMT", "+0000");
}
