/** Where a figure stands. */
export interface MoveDetail {
  /** The scenario's step; 0 is its `cluster`. */
  step: number;
  /** Simulated milliseconds. */
  time: number;
  /** The sentence below the figure. */
  text: string;
  /** Whether this is the last move of the run. */
  last: boolean;
}

/** All of them bubble. */
export interface SchedScopeEventMap {
  /** The scenario has been played, and the figure is drawn. */
  "schedscope-ready": CustomEvent<null>;
  /** The figure could not start. */
  "schedscope-error": CustomEvent<Error>;
  /** The figure shows another move. */
  "schedscope-move": CustomEvent<MoveDetail>;
  /** The reader has changed the scenario, or undone a change. */
  "schedscope-change": CustomEvent<null>;
}

export function fire<Type extends keyof SchedScopeEventMap>(
  from: Element,
  type: Type,
  detail: SchedScopeEventMap[Type]["detail"],
): void {
  from.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
}
