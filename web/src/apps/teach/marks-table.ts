import { css, html, nothing } from "lit";
import type { CourseFile } from "../../model/teaching/course-file.ts";
import { countOf, type StudentMarks } from "../../model/teaching/marking.ts";
import type { Mark } from "../../model/teaching/part-marker.ts";
import { phrase } from "../../tools/lesson/prose.ts";
import { icon } from "../../views/widgets/icons.ts";
import { headings, table } from "../../views/widgets/table.ts";

const SIGNS = {
  right: { icon: "check", tone: "good", word: "right" },
  wrong: { icon: "cross", tone: "bad", word: "wrong" },
  missing: { icon: "dash", tone: "muted", word: "not done" },
  unmarked: { icon: "warning", tone: "warn", word: "not marked" },
} as const;

/** `shown` are the students whose details are open. */
export function marksTable(
  course: CourseFile,
  students: StudentMarks[],
  shown: Set<string>,
  toggle: (key: string) => void,
) {
  const titles = course.lessons.map(({ lesson }) => lesson.title);
  const row = (marks: StudentMarks) => {
    const key = `${marks.source}\n${marks.student}`;
    const all = marks.lessons.flat();
    return html`<tr class=${shown.has(key) ? "open" : ""}>
        <th scope="row">
          <button class="link" aria-expanded=${shown.has(key)} @click=${() => toggle(key)}>
            ${icon("down")} <bdi>${marks.student}</bdi>
          </button>
          ${marks.notes.length ? html`<span class="small warn">${icon("warning")} See note</span>` : nothing}
        </th>
        <td class="total"><strong>${countOf("right", all)}</strong> of ${all.length}</td>
        ${marks.lessons.map(
          (parts, index) =>
            html`<td class="parts">
              <span class="narrow muted">${titles[index]}</span>
              <span class="signs">${parts.map((mark) => sign(mark.result))}</span>
            </td>`,
        )}
      </tr>
      ${
        shown.has(key)
          ? html`<tr class="details">
              <td colspan=${titles.length + 2}>${details(course, marks)}</td>
            </tr>`
          : nothing
      }`;
  };
  const results = Object.keys(SIGNS) as Mark["result"][];
  return html`${table("Marks", headings("Student", "Marks", ...titles), students.map(row), "wide stacks")}
    <p class="row legend muted small">
      <span>Each part is one mark. Press a name to see why.</span>
      ${results.map((result) => html`<span aria-hidden="true">${sign(result)} ${SIGNS[result].word}</span>`)}
    </p>`;
}

function sign(result: Mark["result"]) {
  const { icon: name, tone, word } = SIGNS[result];
  return html`<span class=${tone}>${icon(name)}<span class="unseen">${word}, </span></span>`;
}

function details(course: CourseFile, { lessons, notes, source }: StudentMarks) {
  const lesson = (marks: Mark[], index: number) => {
    const { lesson, exercises } = course.lessons[index];
    return html`<li>
      <strong>${lesson.title}</strong>
      <ol>
        ${marks.map(
          ({ result, why }, part) =>
            html`<li class="part">
              ${sign(result)}<span
                >${exercises[part].title}${why ? html`: ${phrase(why)}` : nothing}</span
              >
            </li>`,
        )}
      </ol>
    </li>`;
  };
  return html`<ul class="stack">
    ${notes.map((note) => html`<li class="warn">${note}</li>`)} ${lessons.map(lesson)}
    <li class="muted small">From ${source}</li>
  </ul>`;
}

export const marksStyles = css`
  .warn {
    color: var(--warn);
  }
  strong {
    font-weight: 600;
  }
  thead th {
    min-width: 5em;
  }
  tbody tr > * {
    vertical-align: middle;
  }
  tbody th {
    white-space: normal;
  }
  tbody th .link {
    justify-content: start;
    min-width: 9em;
    overflow-wrap: anywhere;
  }
  [aria-expanded="false"] .icon {
    rotate: -90deg;
  }
  .total,
  .signs,
  th .warn {
    white-space: nowrap;
  }
  .signs > span {
    margin-right: 0.25em;
  }
  .signs .icon {
    stroke-width: 2;
  }
  .open > * {
    border-bottom-color: transparent;
  }
  .details ul {
    max-width: min(52em, 90cqw);
    padding: 0.2em 0 0.7em 1.55em;
  }
  .part {
    display: flex;
    gap: 0.4em;
  }
  .legend {
    column-gap: 1.2em;
  }
  @container (max-width: 36em) {
    .stacks .parts {
      display: flex;
      flex-basis: 100%;
      justify-content: space-between;
      gap: 1em;
    }
    .stacks tr.details {
      border: 0;
    }
    .details ul {
      padding-left: 0;
    }
  }
`;
