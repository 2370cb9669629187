import { pageUrl } from "#site/places";
import { css, html, nothing } from "lit";
import { icon } from "../../views/widgets/icons.ts";
import { CHAPTERS, COURSE } from "../../model/examples/course.ts";
import type { LessonFile } from "../../model/lessons/lesson-file.ts";
import { Progress } from "../../model/lessons/progress.ts";

export const urlOf = ({ lesson }: LessonFile) => pageUrl("lessons", `#${lesson.name}`);

/** The course's lessons, with how far the learner has come in each. */
export function contents() {
  const partsDone = new Map(COURSE.map((file) => [file, countDone(file)]));
  const isDone = (file: LessonFile) => partsDone.get(file) === file.exercises.length;
  const begun = COURSE.some((file) => partsDone.get(file));
  const open = COURSE.filter((file) => !isDone(file));
  const next = open.find((file) => partsDone.get(file)) ?? open.at(0);
  const entry = (file: LessonFile) => {
    const partly = partsDone.get(file) ? `${partsDone.get(file)} of ${file.exercises.length}` : "";
    return html`<li>
      <a href=${urlOf(file)}>
        <span class="number muted">${COURSE.indexOf(file) + 1}</span>
        <span class="what">
          <strong>${file.lesson.title}</strong>
          <span class="muted">${file.lesson.description}</span>
        </span>
        <span class="small ${isDone(file) ? "good" : "muted"}">
          ${isDone(file) ? html`${icon("check")} Done` : partly}
        </span>
      </a>
    </li>`;
  };
  return html`<div class="lead">
      <h1 tabindex="-1">Lessons</h1>
      <p>
        Each lesson starts from something that many people believe about the scheduler. You predict
        what it will do, watch it decide, and then fix the cluster yourself.
      </p>
      <p class="start">
        ${
          next
            ? html`<a class="button" href=${urlOf(next)}>
                ${begun ? "Go on with" : "Start with"} lesson ${COURSE.indexOf(next) + 1}
                ${icon("arrow")}
              </a>`
            : nothing
        }
        <span class="muted small">
          ${begun ? `${COURSE.filter(isDone).length} of ${COURSE.length} done.` : ""} Your progress
          stays in this browser.
        </span>
      </p>
    </div>
    ${CHAPTERS.map(
      ({ title, files }) =>
        html`<section class="chapter">
          <h2 class="eyebrow">${title}</h2>
          <ol>
            ${files.map(entry)}
          </ol>
        </section>`,
    )}`;
}

function countDone({ lesson, exercises }: LessonFile): number {
  const progress = new Progress(lesson.name);
  return exercises.filter((_, part) => progress.of(part).done).length;
}

export const contentsStyles = css`
  .lead {
    display: grid;
    gap: 0.7em;
    max-width: 42em;
    font-size: 1.08em;
  }
  h1 {
    font-size: 1.9em;
    letter-spacing: -0.02em;
  }
  h1:focus-visible {
    outline: none;
  }
  .start {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.5em 1em;
    margin-top: 0.3em;
  }
  a.button {
    display: inline-flex;
    align-items: center;
    gap: 0.4em;
    min-height: 2.15em;
    padding: 0.25em 0.8em;
    border-radius: 6px;
    background: var(--accent);
    color: var(--paper);
    font-weight: 600;
    text-decoration: none;
  }
  .chapter h2 {
    padding-bottom: 0.5em;
    border-bottom: 1px solid var(--rule);
  }
  .chapter ol {
    columns: 24em 2;
    column-gap: 3em;
  }
  .chapter li {
    break-inside: avoid;
  }
  .chapter a {
    display: flex;
    align-items: baseline;
    gap: 0.8em;
    padding-top: 0.8em;
    color: inherit;
    text-decoration: none;
  }
  .chapter a:hover strong {
    color: var(--accent);
    text-decoration: underline;
  }
  .chapter .small {
    flex: none;
  }
  .number {
    flex: none;
    width: 1.3em;
    text-align: end;
  }
  .what {
    display: grid;
    flex: 1;
  }
  .what strong {
    font-weight: 600;
  }
`;
