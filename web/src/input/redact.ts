import { keepListed } from "./keep.ts";

export class Redactor {
  readonly redact = keepListed;
}
