import { EVERYWHERE, type Command } from "../command.ts";
import { fail, misuse } from "../failure.ts";
import { namespaceOf, text } from "../json.ts";
import { findKind } from "../kinds.ts";
import { table } from "../print/layout.ts";
import { byLastSeen, eventAge } from "../print/status.ts";
import { find, noneFound } from "../targets.ts";

export const events: Command = {
  name: "events",
  summary: "List events, oldest first",
  examples: ["", "--for pod/web", "--types=Warning -A"],
  flags: [EVERYWHERE, "--for=pod/NAME", "--types=Normal|Warning", "--no-headers"],
  readsOnly: true,
  async run(call) {
    const { flags, cluster } = call;
    if (flags.args.length) misuse("events", `unexpected argument "${flags.args[0]}"; use --for`);
    const [type, name] = flags.text("for")?.split("/") ?? [];
    if (type !== undefined && !name) fail("--for must be in resource/name form");
    const types = flags.list("types").map((one) => one.toLowerCase());
    if (types.some((one) => !["normal", "warning"].includes(one))) {
      fail("valid --types are Normal or Warning");
    }
    const { objects, kinds } = await find(call, ["events"]);
    const wanted = objects.filter(
      (event) =>
        (!name ||
          (findKind(call.kinds, type)?.kind === text(event, "involvedObject.kind") &&
            text(event, "involvedObject.name") === name)) &&
        (!types.length || types.includes(text(event, "type").toLowerCase())),
    );
    if (wanted.length === 0) return call.warn(noneFound(call, kinds, "events"));
    const now = cluster.now();
    const rows = byLastSeen(wanted).map((event) => [
      namespaceOf(event),
      eventAge(event, now),
      text(event, "type"),
      text(event, "reason"),
      `${text(event, "involvedObject.kind")}/${text(event, "involvedObject.name")}`,
      text(event, "message"),
    ]);
    const titles = ["NAMESPACE", "LAST SEEN", "TYPE", "REASON", "OBJECT", "MESSAGE"];
    const lines = flags.on("no-headers") ? rows : [titles, ...rows];
    call.print(table(lines.map((row) => row.slice(flags.on("all-namespaces") ? 0 : 1))));
  },
};
