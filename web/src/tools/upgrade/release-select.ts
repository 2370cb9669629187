import { css, html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { RELEASES } from "../../engine/releases.ts";
import { releaseOffer } from "../../model/store/release-words.ts";

/** With `none`, which is the text of that option, the user can also take the choice back. */
export function releaseSelect(
  label: string,
  chosen: string | undefined,
  choose: (release: string | undefined) => void,
  none?: string,
) {
  const onChange = ({ target }: Event) => choose((target as HTMLSelectElement).value || undefined);
  const option = (name: string, text: string) =>
    html`<option value=${name} .selected=${live(name === (chosen ?? ""))}>${text}</option>`;
  const unchosen = chosen ? nothing : html`<option disabled selected>Choose a release</option>`;
  return html`<div class="release-select">
    <label for="release">${label}</label>
    <select id="release" @change=${onChange}>
      ${none ? option("", none) : unchosen}
      ${RELEASES.map((release) => option(release.name, releaseOffer(release)))}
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
