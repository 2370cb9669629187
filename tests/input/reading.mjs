import assert from "node:assert/strict";
import { readInput } from "../../web/src/input/read.ts";

export const POD = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: web\n";
export const NODE = "apiVersion: v1\nkind: Node\nmetadata:\n  name: a\n";
export const pod = { apiVersion: "v1", kind: "Pod", metadata: { name: "web" } };
export const node = { apiVersion: "v1", kind: "Node", metadata: { name: "a" } };

export const read = (content) => readInput([{ content }]);
export const clusterOf = (content) => read(content).scenario.cluster;

/** The error with which the reader refuses these sources. */
export const refusalOf = (...contents) => refusalBy(readInput, contents);

export function refusalBy(reader, contents) {
  try {
    reader(contents.map((content) => ({ content })));
  } catch (error) {
    assert.equal(error.name, "InputError", error.stack);
    return error;
  }
  assert.fail("the input was accepted");
}
