// The time that is left, as it is shown and as it is spoken.
import { MINUTE } from "./sitting.ts";

/** The minutes at which a screen reader is told. */
const WARNINGS = [1, 5, 15];

/** As in `1:05:00` and `4:59`. */
export function countdownText(milliseconds: number): string {
  const seconds = Math.ceil(milliseconds / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (count: number) => `${count}`.padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

/** It changes only when a warning is due, so a live region may hold it. */
export function warningAt(left: number): string {
  const minutes = WARNINGS.find((count) => left <= count * MINUTE);
  if (!minutes) return "";
  return `Less than ${minutes === 1 ? "a minute is" : `${minutes} minutes are`} left. You can add time.`;
}
