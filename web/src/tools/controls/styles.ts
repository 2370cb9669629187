import { css } from "lit";

export const controlStyles = css`
  :host {
    min-width: 0;
  }
  :host([hidden]) {
    display: none;
  }
  .controls {
    display: flex;
    flex-wrap: wrap;
    gap: 0.2em 1.4em;
  }
  .control {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 0.6em;
    min-width: 0;
    min-height: max(2em, 26px);
  }
  .name {
    color: var(--muted);
    overflow-wrap: anywhere;
  }
  .track {
    display: flex;
    flex: 1 1 calc(5.6em + var(--letters) * 1ch);
    align-items: center;
    gap: 0.6em;
    min-width: 0;
  }
  /* As wide as its longest text, so that the slider does not shift under the pointer. */
  .value {
    flex: none;
    width: calc(var(--letters) * 1ch);
    font-weight: 600;
    white-space: nowrap;
  }
  [aria-invalid] + .value {
    color: var(--bad);
    text-decoration: line-through;
  }
  .problem {
    /* It takes the controls' width, and adds none. */
    contain: inline-size;
    margin-block: 0.3em;
    padding-block: 0.3em;
    font-size: var(--small);
  }
  .control input {
    margin: 0;
    appearance: none;
    cursor: pointer;
  }

  input[type="range"] {
    --filled: calc(8px + var(--at) * (100% - 16px));
    flex: 1 1 auto;
    width: 8.5em;
    min-width: 0;
    height: 24px;
    border-radius: 6px;
    background: linear-gradient(to right, var(--accent) var(--filled), var(--edge) 0) center / 100%
      3px no-repeat;
    forced-color-adjust: none;
    touch-action: pan-y;
  }
  input::-webkit-slider-thumb {
    width: 16px;
    height: 16px;
    border-radius: 50%;
    appearance: none;
    background: var(--accent);
    box-shadow: 0 0 0 2px var(--paper);
  }
  input::-moz-range-thumb {
    width: 16px;
    height: 16px;
    border: 0;
    border-radius: 50%;
    background: var(--accent);
    box-shadow: 0 0 0 2px var(--paper);
  }

  .control input[role="switch"] {
    --knob: var(--edge);
    flex: none;
    width: 2.5em;
    height: 1.45em;
    min-height: 0;
    padding: 0;
    border-radius: 1em;
    background: radial-gradient(closest-side, var(--knob) 68%, transparent 76%) left / 1.35em 100%
      no-repeat var(--paper);
    forced-color-adjust: none;
    transition: background-position 0.12s;
  }
  .control input[role="switch"]:checked {
    --knob: var(--paper);
    border-color: var(--accent);
    background-color: var(--accent);
    background-position: right;
  }

  .options {
    display: flex;
    flex-wrap: wrap;
    padding: 1px;
    border: 1px solid var(--edge);
    border-radius: 7px;
  }
  .options label {
    position: relative;
    display: flex;
    align-items: center;
    min-height: 24px;
    padding-inline: 0.6em;
    border-radius: 5px;
  }
  .options label:has(:checked) {
    background: var(--accent);
    color: var(--paper);
    forced-color-adjust: none;
  }
  .options input[type="radio"] {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    min-height: 0;
    border: 0;
    background: none;
    outline-offset: 2px;
  }
  select {
    min-width: 0;
    min-height: 2em;
    padding-block: 0;
    border-color: var(--edge);
  }
`;
