import { pageUrl } from "#site/places";
import { html, nothing } from "lit";
import type { LessonFile } from "../../model/lessons/lesson-file.ts";
import { type CourseFile, progressIn } from "../../model/teaching/course-file.ts";
import { workIn } from "../../model/teaching/hand-in.ts";
import { prose } from "../../tools/lesson/prose.ts";
import { download } from "../../views/widgets/download.ts";
import { icon } from "../../views/widgets/icons.ts";
import "./hand-in-panel.ts";

/** A teacher's course, and the fragment that holds it. */
export interface OpenCourse {
  file: CourseFile;
  link: string;
}

export function urlInCourse({ link }: OpenCourse, file?: LessonFile): string {
  return pageUrl("lessons", file ? `${link}&lesson=${file.lesson.name}` : link);
}

/** It is drawn with the styles of the built-in lessons' contents. */
export function courseContents(course: OpenCourse, onCleared: () => void) {
  const { course: head, lessons } = course.file;
  const parts = lessons.map(partsDone);
  const all = parts.flat();
  const next = lessons.find((_, index) => parts[index].includes(false));
  const entry = (file: LessonFile, index: number) =>
    html`<li>
      <a href=${urlInCourse(course, file)} aria-current=${file === next ? "step" : nothing}>
        <span class="number muted">${index + 1}</span>
        <span class="what">
          <strong>${file.lesson.title}</strong>
          <span class="muted">${file.lesson.description}</span>
        </span>
        ${stateOf(parts[index], file === next)}
      </a>
    </li>`;
  return html`<div class="lead">
      <h1 tabindex="-1">${head.title}</h1>
      ${head.description ? prose(head.description) : nothing}
      <p class="muted small">
        Each part of a lesson is one mark, and a question takes one answer. Your progress stays in
        this browser. Open the same link or file to come back to it.
      </p>
    </div>
    <div class="tracks">
      <section class="track">
        <header>
          <h2>Lessons</h2>
          <span class="small ${next ? "muted" : "good"}">
            ${all.filter(Boolean).length} of ${all.length} parts done
          </span>
        </header>
        <div class="meter" aria-hidden="true">
          ${all.map((done) => html`<span class=${done ? "full" : ""}></span>`)}
        </div>
        <ol>
          ${lessons.map(entry)}
        </ol>
      </section>
      <sched-hand-in .course=${course.file} @sched-cleared=${onCleared}></sched-hand-in>
    </div>
    <p class="muted small">
      For the teacher:
      <button class="link" @click=${() => download(`${head.name}.yaml`, course.file.text)}>
        download the course file</button
      >, and open it where you <a href=${pageUrl("teach")}>mark the hand-ins</a>.
    </p>`;
}

/** A part counts only if a hand-in would hold its work. */
function partsDone(file: LessonFile): boolean[] {
  const progress = progressIn(file);
  return file.exercises.map(
    (exercise, part) => !!progress.of(part).done && !!workIn(exercise, progress.of(part)),
  );
}

function stateOf(parts: boolean[], isNext: boolean) {
  const done = parts.filter(Boolean).length;
  if (done === parts.length) return html`<span class="small good">${icon("check")} Done</span>`;
  if (done) return html`<span class="small muted">${done} of ${parts.length}</span>`;
  return isNext ? html`<span class="small accent">Next</span>` : nothing;
}
