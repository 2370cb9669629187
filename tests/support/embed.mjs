// What the tests of `<sched-scope>` share. A `scope` is a Playwright locator of one.

/** Markup of every kind that a snippet or a rendering passes through. */
export const MARKUP =
  "</pre></script><img src=x onerror=alert(1)> & \"q\" 'a' ]]> ``` *b* _i_ [l](u) $& " +
  "{{< x >}} {{#include x}} {1} | http://a.example";

export const HOSTILE = `apiVersion: schedscope/v1
kind: Scenario
title: ${JSON.stringify(MARKUP)}
description: |
  \`\`\`
  ${MARKUP}

  # a line
cluster:
  - apiVersion: v1
    kind: Node
    metadata: {name: a}
    status: {allocatable: {cpu: 1, memory: 1Gi, pods: 9}}
steps:
  - note: |
      ${MARKUP}

      \`\`\`
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: web}
      spec: {containers: [{name: main, image: web}]}
`;

export function press(scope, name) {
  return scope.getByRole("button", { name, exact: true }).click();
}

export function sentenceOf(scope, text) {
  return scope.getByRole("status").filter({ hasText: text }).waitFor();
}

/** Waits until the figure is drawn in light ink, or in dark. */
export async function isDark(scope, dark) {
  const ink = dark ? "rgb(230, 233, 238)" : "rgb(26, 31, 39)";
  const figure = await scope.getByRole("figure").elementHandle();
  const inked = ([element, color]) => globalThis.getComputedStyle(element).color === color;
  await scope.page().waitForFunction(inked, [figure, ink]);
}
