// What the commands share that make an object from flags.
import type { Json, Manifest } from "../../../../engine/scenario.ts";
import type { Call, Command } from "../../command.ts";
import { fail, fromServer, misuse } from "../../failure.ts";
import { asNew, inNamespace, placed } from "../../manifests.ts";
import { CREATING, submit } from "../create.ts";

interface Generator extends Omit<Command, "run"> {
  /** In `failed to create NOUN`. Without it, the server's error is shown as it is. */
  noun?: string;
  /** As `--dry-run=client` shows it. */
  make: (call: Call, name: string) => Manifest | Promise<Manifest>;
}

export function generator({ noun, make, ...command }: Generator): Command {
  return {
    ...command,
    flags: [...command.flags, ...CREATING],
    async run(call) {
      const { args } = call.flags;
      if (args.length !== 1)
        misuse(command.name, `exactly one NAME is required, got ${args.length}`);
      await createGenerated(call, [await make(call, args[0])], "created", noun);
    },
  };
}

export async function createGenerated(
  call: Call,
  made: Manifest[],
  outcome: string,
  noun?: string,
) {
  const objects = made.map((one) =>
    call.dryRun === "client" ? inNamespace(call, one) : placed(call, asNew(one)),
  );
  await submit(call, objects, (taken) => {
    if (noun) fail(`failed to create ${noun}: ${taken}`);
    throw fromServer("AlreadyExists", taken);
  });
  for (const object of objects) call.report(object, outcome);
}

export function containerPorts({ flags }: Call): Json[] {
  const containerPort = flags.integer("port");
  return containerPort === undefined ? [] : [{ containerPort }];
}

/** A port or a count, which may also be a name or a percentage. */
export function numberOrText(written: string): Json {
  return /^\d+$/.test(written) ? Number(written) : written;
}
