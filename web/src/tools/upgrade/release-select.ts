import { css, html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { KnownRelease } from "../../engine/protocol.ts";
import { RELEASES } from "../../engine/releases.ts";
import { releaseOffer } from "../../model/store/release-words.ts";

export function releaseSelect(
  label: string,
  chosen: string | undefined,
  choose: (release: KnownRelease) => void,
) {
  const onChange = ({ target }: Event) =>
    choose(RELEASES[Number((target as HTMLSelectElement).value)]);
  return html`<div class="release-select">
    <label for="release">${label}</label>
    <select id="release" @change=${onChange}>
      ${chosen ? nothing : html`<option disabled selected>Choose a release</option>`}
      ${RELEASES.map(
        (release, index) =>
          html`<option value=${index} .selected=${live(release.name === chosen)}>
            ${releaseOffer(release)}
          </option>`,
      )}
    </select>
  </div>`;
}

export const releaseSelectStyles = css`
  .release-select {
    display: flex;
    align-items: center;
    gap: 0.7em;
    white-space: nowrap;
  }
  .release-select select {
    min-width: 0;
    field-sizing: content;
    text-overflow: ellipsis;
  }
`;
