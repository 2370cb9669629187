import { pageUrl } from "#site/places";
import { html, LitElement, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { icon } from "../../views/widgets/icons.ts";
import { theme } from "../../views/widgets/theme.ts";
import "./exhibit.ts";
import { layout } from "./layout.ts";
import { type Topic, TOPICS } from "./topics.ts";

const KUBERNETES_CONCEPTS = "https://kubernetes.io/docs/concepts/";

/** Every topic with its figures, as one essay. */
@customElement("sched-gallery")
export class Gallery extends LitElement {
  /** The id of the topic that is being read. */
  @state() private current = "";

  override render() {
    return html`<main>
      <div class="opening">
        <h1>Scheduling, in pictures</h1>
        <p class="muted">
          Each figure shows one idea. Move its control, and a scheduler in this page decides again.
          Point at an underlined word to find it in the picture.
        </p>
      </div>
      <nav aria-label="Topics">
        <ul>
          ${TOPICS.map(
            ({ id, title }) =>
              html`<li>
                <a href="#${id}" aria-current=${id === this.current ? "location" : nothing}
                  >${title}</a
                >
              </li>`,
          )}
        </ul>
      </nav>
      <div class="topics">
        ${TOPICS.map(section)}
        <p class="closing muted">
          Any scenario that you write is drawn like these. Read
          <a href=${pageUrl("docs/figures")}>how to make a figure</a>, and
          <a href=${pageUrl("docs/figures", "#the-gallery")}>which topics have none</a>.
        </p>
      </div>
    </main>`;
  }

  override firstUpdated(): void {
    const upperThird = new IntersectionObserver(
      (entries) => {
        this.current = entries.findLast((one) => one.isIntersecting)?.target.id ?? this.current;
      },
      { rootMargin: "-30% 0px -69%" },
    );
    for (const topic of this.renderRoot.querySelectorAll("section")) upperThird.observe(topic);

    addEventListener("hashchange", () => this.#followFragment());
    const exhibits = [...this.renderRoot.querySelectorAll("sched-exhibit")];
    void Promise.all(exhibits.map((one) => one.updateComplete)).then(() => this.#followFragment());
  }

  /** A browser does not look for a fragment in a shadow root. */
  #followFragment(): void {
    const topic = this.shadowRoot?.getElementById(location.hash.slice(1));
    topic?.scrollIntoView();
    topic?.querySelector("h2")?.focus({ preventScroll: true });
  }

  static override styles = [theme, layout];
}

function section({ id, title, page, figures }: Topic) {
  return html`<section id=${id}>
    <div class="heading">
      <h2 tabindex="-1">${title}</h2>
      <a href=${KUBERNETES_CONCEPTS + page.path} rel="noreferrer"
        >kubernetes.io: ${page.title} ${icon("arrow")}</a
      >
    </div>
    ${figures.map((name) => html`<sched-exhibit .name=${name} offered></sched-exhibit>`)}
  </section>`;
}
