export function wordsIn(attribute: string): string[] {
  return attribute.split(/[\s,]+/).filter(Boolean);
}

/** Whether the whole queue is drawn. Undefined leaves it to the `pinned` layers and the story. */
export function queueFor(panels: string | undefined, pinned?: readonly string[]) {
  if (panels === undefined || pinned?.includes("queue")) return undefined;
  return wordsIn(panels).includes("queue");
}
