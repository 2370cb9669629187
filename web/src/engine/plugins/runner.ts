// `#plugins/runner` in a browser, where nothing can interrupt code but the end of its Worker.

/** Runs one plugin's code. */
export interface Runner {
  /** As the Function constructor. */
  compile(...parametersAndBody: string[]): unknown;
  /** Gives nothing if the work was interrupted. */
  withinTime(work: () => string, milliseconds: number): string | undefined;
}

export function newRunner(): Runner {
  return { compile: Function, withinTime: (work) => work() };
}
