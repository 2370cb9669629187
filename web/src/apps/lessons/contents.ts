import { pageUrl } from "#site/places";
import { css, html, nothing } from "lit";
import { icon } from "../../views/widgets/icons.ts";
import { CourseProgress } from "../../model/examples/course-progress.ts";
import { COURSE, placeOf, type Track, TRACKS } from "../../model/examples/course.ts";
import type { LessonFile } from "../../model/lessons/lesson-file.ts";

export const urlOf = ({ lesson }: LessonFile) => pageUrl("lessons", `#${lesson.name}`);

/** The course's tracks, with how far the learner has come in each. */
export function contents() {
  const progress = new CourseProgress();
  const done = COURSE.filter((file) => progress.isDone(file)).length;
  return html`<div class="opening">
      <div class="lead">
        <h1 tabindex="-1">Lessons</h1>
        <p>
          Learn Kubernetes scheduling in ${COURSE.length} short lessons. In each, you predict what
          the scheduler will do, watch it decide, and then fix the cluster yourself.
        </p>
        <p>
          To read first, start with
          <a href=${pageUrl("docs/how-it-works")}>How the Kubernetes scheduler works</a>. For timed
          tasks in the style of the CKA and CKAD, take the
          <a href=${pageUrl("exam")}>Practice exam</a>.
        </p>
        <p class="muted small">
          ${progress.hasBegun ? `${done} of ${COURSE.length} done.` : "You need no cluster."} Your
          progress stays in this browser.
        </p>
      </div>
      ${nextStep(progress)}
    </div>
    <div class="tracks">${TRACKS.map((track) => trackView(track, progress))}</div>`;
}

function nextStep({ next, hasBegun }: CourseProgress) {
  if (!next) return html`<p class="next-step">You have finished every lesson.</p>`;
  return html`<div class="next-step">
    <p class="eyebrow">${placeOf(next)}</p>
    <p><strong>${next.lesson.title}</strong></p>
    <a class="button" href=${urlOf(next)}>
      ${hasBegun ? "Continue" : "Start here"} ${icon("arrow")}
    </a>
  </div>`;
}

function trackView({ title, description, files }: Track, progress: CourseProgress) {
  const done = files.filter((file) => progress.isDone(file)).length;
  return html`<section class="track">
    <header>
      <h2>${title}</h2>
      <span class="small ${done === files.length ? "good" : "muted"}">
        ${progress.hasBegun ? `${done} of ${files.length} done` : `${files.length} lessons`}
      </span>
    </header>
    <div class="meter" aria-hidden="true">
      ${files.map((file) => html`<span class=${progress.isDone(file) ? "full" : ""}></span>`)}
    </div>
    <p class="muted">${description}</p>
    <ol>
      ${files.map((file, index) => entry(file, index + 1, progress))}
    </ol>
  </section>`;
}

function entry(file: LessonFile, number: number, progress: CourseProgress) {
  return html`<li>
    <a href=${urlOf(file)} aria-current=${file === progress.next ? "step" : nothing}>
      <span class="number muted">${number}</span>
      <span class="what">
        <strong>${file.lesson.title}</strong>
        <span class="muted">${file.lesson.description}</span>
      </span>
      ${stateOf(file, progress)}
    </a>
  </li>`;
}

function stateOf(file: LessonFile, progress: CourseProgress) {
  const parts = progress.partsDone(file);
  if (progress.isDone(file)) return html`<span class="small good">${icon("check")} Done</span>`;
  if (parts) return html`<span class="small muted">${parts} of ${file.exercises.length}</span>`;
  return file === progress.next ? html`<span class="small accent">Next</span>` : nothing;
}

export const contentsStyles = css`
  .opening,
  .tracks {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(24em, 100%), 1fr));
    align-items: start;
    gap: 2.6em 3.5em;
  }
  .opening {
    align-items: end;
    row-gap: 1.2em;
  }
  .lead {
    display: grid;
    gap: 0.7em;
    font-size: 1.08em;
  }
  h1 {
    font-size: 1.9em;
    letter-spacing: -0.02em;
  }
  h1:focus-visible {
    outline: none;
  }
  .next-step {
    display: grid;
    justify-items: start;
    gap: 0.35em;
    padding: 1em 1.2em;
    border-radius: 8px;
    background: var(--accent-wash);
  }
  .next-step strong {
    font-size: 1.15em;
    font-weight: 600;
  }
  .next-step a {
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
  .track header {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    gap: 1em;
  }
  .track h2 {
    font-size: 1.25em;
  }
  .meter {
    display: flex;
    gap: 3px;
    margin-block: 0.5em 0.6em;
  }
  .meter span {
    flex: 1;
    height: 4px;
    border-radius: 2px;
    background: var(--rule);
  }
  .meter .full {
    background: var(--good);
  }
  .track ol {
    margin: 0.5em -0.5em 0;
  }
  .track a {
    display: flex;
    align-items: baseline;
    gap: 0.8em;
    padding: 0.4em 0.5em;
    border-radius: 6px;
    color: inherit;
    text-decoration: none;
  }
  .track a[aria-current] {
    background: var(--accent-wash);
  }
  .track a:hover strong {
    color: var(--accent);
    text-decoration: underline;
  }
  .track .small {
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
