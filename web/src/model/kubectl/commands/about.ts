// What the cluster says of itself.
import type { Command } from "../command.ts";
import { fail } from "../failure.ts";
import { groupOf, withGroup } from "../kinds.ts";
import { table } from "../print/layout.ts";
import { toYaml } from "../print/objects.ts";

export const apiResources: Command = {
  name: "api-resources",
  summary: "List the types of object",
  examples: ["", "--namespaced=false -o name"],
  flags: ["--namespaced", "--api-group=GROUP", "-o, --output=name|wide", "--no-headers"],
  readsOnly: true,
  run({ print, kinds, flags }) {
    const group = flags.text("api-group");
    const chosen = kinds
      .filter(
        ({ namespaced }) => !flags.text("namespaced") || namespaced === flags.on("namespaced"),
      )
      .filter(({ apiVersion }) => group === undefined || group === groupOf(apiVersion));
    if (flags.text("output") === "name")
      return print(
        chosen.map(({ plural, apiVersion }) => withGroup(plural, apiVersion)).join("\n"),
      );
    const rows = chosen.map(({ plural, shortName = "", apiVersion, namespaced, kind }) => [
      ...[plural, shortName, apiVersion, String(namespaced), kind],
    ]);
    const titles = ["NAME", "SHORTNAMES", "APIVERSION", "NAMESPACED", "KIND"];
    print(table(flags.on("no-headers") ? rows : [titles, ...rows]));
  },
};

export const version: Command = {
  name: "version",
  summary: "Show the release that is played",
  examples: [""],
  flags: ["--client", "-o, --output=yaml|json"],
  readsOnly: true,
  run({ cluster, flags, print, write }) {
    const [major, minor] = cluster.release.split(".");
    const gitVersion = `v${cluster.release}.0`;
    const sides = flags.on("client") ? ["Client"] : ["Client", "Server"];
    const format = flags.text("output");
    if (!format) return print(sides.map((side) => `${side} Version: ${gitVersion}`).join("\n"));
    if (format !== "yaml" && format !== "json") fail("--output must be 'yaml' or 'json'");
    const versions = sides.map(
      (side) => [`${side.toLowerCase()}Version`, { major, minor, gitVersion }] as const,
    );
    const both = Object.fromEntries(versions);
    write(format === "yaml" ? toYaml(both) : `${JSON.stringify(both, null, 2)}\n`);
  },
};
