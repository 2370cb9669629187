import type { Manifest } from "../../../engine/scenario.ts";
import { timeLeft } from "../../narration/phrases.ts";
import { list, map, nameOf, show, text } from "../json.ts";
import { describeAnything } from "./others.ts";
import { amounts, headed, ifAny, outline, section, type Surroundings, tags } from "./parts.ts";

/** The kind is this project's own, so there is no layout of kubectl's to follow. */
export async function describeNodeGroup(object: Manifest, around: Surroundings): Promise<string[]> {
  const { groups, nodes, time } = await around.nodeGroups();
  const group = groups.find(({ name }) => name === nameOf(object));
  if (!group) return describeAnything(object);
  const { name, size, min, max, booting, upgrade } = group;
  const rows = [
    ...nodes
      .filter(({ nodeGroup, state }) => nodeGroup === name && state !== "booting")
      .map((node) => [node.name, node.zone ?? "<none>", node.state, node.why]),
    ...booting.map(({ name, zone = "<none>", readyAt }) => [
      name,
      zone,
      "booting",
      `it is ready in ${timeLeft(readyAt, time)}`,
    ]),
  ];
  const hold = upgrade?.waitsFor;
  return [
    `Name:\t${name}`,
    ...tags(object),
    `Size:\t${size} (min ${min}, max ${max})`,
    ...ifAny("Shape", group.shape ?? ""),
    ...ifAny("Zones", list(object, "spec.zones").map(show).join(", ")),
    ...ifAny("Boot Time", text(object, "spec.bootTime")),
    ...ifAny("Priority", text(object, "spec.priority")),
    ...ifAny("Upgrade", upgrade ? `${upgrade.done} of ${upgrade.total} nodes done` : ""),
    ...ifAny("Waits For", hold ? `${hold.node}: ${hold.why}` : ""),
    ...section("Allocatable", amounts(group.allocatable)),
    ...section("Template", outline(map(object, "spec.template"))),
    ...section("Nodes", rows.length ? headed(["Name", "Zone", "State", "Why"], rows) : []),
  ];
}
