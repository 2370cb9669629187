// Fetched when the reader first uses the search.
import { Finder, type Passage } from "./finder.ts";

/** The build defines it, as JSON. */
declare const SCHEDSCOPE_PASSAGES: string;

export default new Finder(JSON.parse(SCHEDSCOPE_PASSAGES) as Passage[]);
