export const MAX_INPUT_BYTES = 500_000_000;
export const TOO_LARGE =
  "the input is larger than 500 MB, which is the limit; leave out kinds that scheduling does not read";

/** In characters. An API server takes no object of more than 3 MB. */
export const MAX_OBJECT_LENGTH = 20_000_000;
export const OBJECT_TOO_LARGE = "this object is larger than 20 MB, which is the limit for one";

export const MAX_OBJECTS = 1_000_000;
export const TOO_MANY_OBJECTS =
  "the input has more than 1,000,000 objects, which is the limit; give a part of the cluster";

/** The engine's own limits on a cluster, and its words. */
export const mostOfKind = (kind: string): number => (kind === "Node" ? 20_000 : 500_000);
export const tooManyOfKind = (kind: string): string =>
  `this takes the cluster past its limit of ${mostOfKind(kind)} objects of kind ${kind}; simulate a part of it`;
