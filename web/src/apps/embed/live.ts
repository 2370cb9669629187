// What the element, which is loaded at once, asks of the runtime, which is loaded when it is seen.
import type { Report } from "../../engine/report.ts";
import type { Scenario } from "../../engine/scenario.ts";
import type { Sources } from "./sources.ts";

/** The element's attributes, as written. */
export interface Settings {
  release: string;
  step: string;
  panels: string | undefined;
  layers: string;
  /** The attribute, unless the reader points at a word of the page. */
  lit: string;
  editable: boolean;
  autoplay: boolean;
  playground: string | undefined;
  /** The nearest `lang` attribute, or "" if there is none. */
  lang: string;
}

export interface Start {
  sources: Sources;
  settings: Settings;
  /** Aborts when the element is removed or given another scenario. */
  signal: AbortSignal;
  /** Whether the reader asked for this start, so that a dialog may ask them about code. */
  mayAsk: boolean;
}

export interface Runtime {
  start(start: Start): Promise<Live>;
}

/** A running figure. */
export interface Live {
  readonly element: Element;
  readonly scenario: Scenario | undefined;
  configure(settings: Settings): void;
  drawn(): Promise<void>;
  runToEnd(): Promise<Report>;
  goTo(step: string): Promise<void>;
  play(): void;
  pause(): void;
}

/** A `NotAllowedError`, in the figure's language, with the label of the button that asks the reader. */
export type NeedsConsent = Error & { label: string; lang: string };
