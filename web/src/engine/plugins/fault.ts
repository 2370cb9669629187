import { type Reason, reasonsIn, sentence } from "../../base/reason.ts";
import english from "./sentences.txt";

export const reason = reasonsIn(english);

/** A fault that we find in a plugin's code, as against an error that the code throws itself. */
export class CodeFault extends Error {
  readonly why: Reason;

  constructor(why: Reason) {
    super(sentence(why));
    this.why = why;
  }
}
