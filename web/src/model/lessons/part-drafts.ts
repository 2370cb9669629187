// What a learner has typed in one part of a lesson. `scope` names the part.
import { drafts } from "../editing/drafts.ts";

/** Whether an editor holds something that the cluster on show knows nothing of. */
export function hasUntriedEdits(scope: string): boolean {
  const manifest = drafts.read(`${scope}.manifest`);
  const settings = drafts.read(`${scope}.plugin`) ?? drafts.read(`${scope}.profile`);
  return manifest?.text !== manifest?.tried || settings !== undefined;
}

export function discardDrafts(scope: string): void {
  for (const editor of ["manifest", "plugin", "profile", "terminal"])
    drafts.write(`${scope}.${editor}`);
}

export function scopeOf(lesson: string, part: number): string {
  return `lesson.${lesson}.${part}`;
}
