/** Where something is in the input. Text has every field; objects have no position. */
export interface Place {
  /** The source's name, if it has one. */
  source?: string;
  /** From the root of its document: `spec.containers[0].image`. */
  field?: string;
  /** From 1. */
  line?: number;
  column?: number;
  /** The range to highlight, as offsets into the source's text. */
  start?: number;
  end?: number;
}
