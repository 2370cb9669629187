import { runScenario, type Scenario } from "schedscope";
import "schedscope/element";

const scenario: Scenario = {
  apiVersion: "schedscope/v1",
  kind: "Scenario",
  cluster: [
    {
      apiVersion: "v1",
      kind: "Node",
      metadata: { name: "alder" },
      status: { allocatable: { cpu: "1", pods: "9" } },
    },
    {
      apiVersion: "v1",
      kind: "Pod",
      metadata: { name: "web" },
      spec: { containers: [{ name: "main", image: "web" }] },
    },
  ],
};

const element = document.querySelector("sched-scope")!;
element.source = scenario;
element.editable = true;
// @ts-expect-error The element is typed.
element.addEventListener("schedscope-move", ({ detail }) => detail.nothing);

const reports = [await runScenario(scenario), await element.runToEnd()];
const nodes = reports.map(({ pods }) => pods["default/web"].node);
document.querySelector("output")!.textContent = nodes.join(" ");
