import { assetUrl, currentPage, IS_HOSTED, pageUrl } from "#site/places";
import { css, html, LitElement, nothing } from "lit";
import { customElement } from "lit/decorators.js";
import { iconButton } from "../../views/widgets/icons.ts";
import { theme } from "../../views/widgets/theme.ts";
import { toggleColorScheme } from "./color-scheme.ts";
import { ESSAY, PAGES } from "./pages.mjs";

const LINKS = [
  ESSAY,
  ...PAGES.filter(({ label, needsHost }) => label && (IS_HOSTED || !needsHost)),
  { name: "docs/index", label: "Manual" },
];

const section = (page: string) => (page === ESSAY.name ? page : page.split("/")[0]);

/** The top of every page. Its children are the page's own controls. */
@customElement("sched-header")
export class Header extends LitElement {
  override render() {
    const here = section(currentPage());
    return html`<header>
      <a class="brand" href=${pageUrl("index")}>
        <img src=${assetUrl("icon.svg")} alt="" />schedscope
      </a>
      <nav aria-label="Site" part="navigation" class=${here === "playground" ? "crowded" : ""}>
        ${LINKS.map(
          ({ name, label }) =>
            html`<a href=${pageUrl(name)} aria-current=${section(name) === here ? "page" : nothing}
              >${label}</a
            >`,
        )}
      </nav>
      <slot></slot>
      ${iconButton("theme", "Switch between light and dark", toggleColorScheme)}
    </header>`;
  }

  static override styles = [
    theme,
    css`
      header {
        position: relative;
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        min-height: 3.3em;
        padding: 0.5em var(--page-margin);
        border-bottom: 1px solid var(--rule);
        background: var(--paper);
      }
      a {
        color: inherit;
        text-decoration: none;
      }
      .brand {
        display: flex;
        align-items: center;
        gap: 0.45em;
        margin-right: 1.5em;
        font-size: 1.15em;
        font-weight: 650;
        letter-spacing: -0.01em;
      }
      .brand img {
        width: 1.35em;
        height: 1.35em;
      }
      nav {
        display: flex;
        flex-wrap: wrap;
        gap: 0 1.25em;
      }
      nav a {
        padding-block: 0.35em;
        color: var(--muted);
      }
      nav a:hover,
      nav a[aria-current] {
        color: var(--ink);
        text-decoration: underline 2px var(--rule);
        text-underline-offset: 0.45em;
      }
      nav a[aria-current] {
        text-decoration-color: var(--accent);
      }
      slot {
        display: flex;
        flex: 1;
        justify-content: end;
        min-width: 0;
      }
      /* On a laptop, the playground's controls need the room, or the cluster is pushed down. */
      @media (79em < width < 88em) {
        .crowded a[href$="/embed.html"] {
          display: none;
        }
        .crowded {
          column-gap: 1em;
        }
      }
      @media (max-width: 79em) {
        slot {
          order: 2;
          flex-basis: 100%;
        }
        ::slotted(*) {
          margin-top: 0.3em;
        }
        button {
          margin-left: auto;
        }
      }
      @media (max-width: 40em) {
        nav {
          order: 1;
          flex-basis: 100%;
          justify-content: space-between;
          column-gap: 0.4em;
          font-size: min(1em, 3.5vw);
        }
        nav a {
          padding-block: 0.5em;
        }
        nav a:first-child {
          position: absolute;
          top: 0.6rem;
          right: calc(var(--page-margin) + 2.75rem);
        }
        /* A line has room for five links. The front page and the gallery lead to the builder. */
        nav a[href$="/embed.html"] {
          display: none;
        }
      }
    `,
  ];
}
