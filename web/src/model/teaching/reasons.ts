import { reasonsIn } from "../../base/reason.ts";
import english from "./sentences.txt";

export const reason = reasonsIn(english);
