// tests/unit/model/catalogue_cases_test.cpp holds the core to the same cases.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { firstFew, sentence } from "../../web/src/base/reason.ts";

const CASES = JSON.parse(readFileSync(new URL("cases.json", import.meta.url), "utf8"));

for (const { name, catalogue, count, sentence: expected } of CASES) {
  test(name, () => {
    const operands = {
      count,
      name: "a {count} $&",
      long: `a${"€".repeat(100)}`,
      inner: { code: "Test.Inner", operands: { port: 80 } },
      none: [],
      one: ["x"],
      three: ["x", "y", "z"],
    };
    assert.equal(sentence({ code: "Test.Outer", operands }, catalogue), expected);
  });
}

test("a long list is cut short, unless that would save only one item", () => {
  assert.equal(sentence(firstFew([..."abcd"])), "a, b, c, d");
  assert.equal(sentence(firstFew([..."abcde"])), "a, b, c, 2 more");
});
