// The part of a scenario's JSON Schema that is about node groups.
import { choice, duration, fields, integer, list, text } from "./words.mjs";

/** @param {string} description */
const nodes = (description) => integer(description, { minimum: 0, maximum: 20_000 });

/** @param {import("../../engine/node-groups.ts").InstanceShape[]} shapes */
export const nodeGroupSpec = (shapes) =>
  fields(
    "Like nodes that a cloud starts and stops.",
    {
      size: nodes("How many nodes it starts with; min by default."),
      min: nodes("The fewest that the autoscaler keeps; size by default."),
      max: nodes("The most that the autoscaler asks for; size by default."),
      zones: list("Nodes are dealt out among these.", text("A zone's name.")),
      shape: choice(
        "A platform's machine, with what that leaves for pods.",
        shapes.map(({ name }) => name),
      ),
      template: {
        description: "A Node. Each copy gains a name and the labels that a kubelet sets.",
        type: "object",
      },
      bootTime: duration("How long a new node takes to be ready; 1m by default."),
      priority: integer("The priority expander picks the group with the highest.", { minimum: 0 }),
    },
    { anyOf: [{ required: ["size"] }, { required: ["min"] }] },
  );
