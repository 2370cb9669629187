// What a command is given to read: manifests on its input, and JSON or YAML in a flag.
import type { Json, Manifest } from "../../engine/scenario.ts";
import { isPlain } from "../../input/plain.ts";
import { Budget } from "../../input/budget.ts";
import { plainReader } from "../../input/documents.ts";
import { Text } from "../../input/text.ts";
import type { Call } from "./command.ts";
import { fail, unsupported } from "./failure.ts";
import { map, namespaceOf, text } from "./json.ts";
import { identityOf, kindOf } from "./kinds.ts";

/** The objects of `-f -`, in the namespace that `-n` gives. */
export async function readManifests(call: Call, verb: string): Promise<Manifest[]> {
  const { flags, input } = call;
  const how = `Type kubectl ${verb} -f - <<EOF, then the manifests, then a line that says EOF. The YAML button opens files.`;
  const file = flags.all("filename").find((name) => name !== "-");
  if (file !== undefined) unsupported(`reading "${file}"`, how);
  if (!flags.text("filename")) fail("must specify one of -f and -k", how);
  if (flags.args.length) fail(`Unexpected args: [${flags.args.join(" ")}]`);
  if (!input?.trim()) fail(`no objects passed to ${verb}`, how);
  const { scenario, warnings } = await call
    .read([{ content: input }])
    .catch((error: Error) => fail(`error parsing STDIN: ${error.message}`));
  const { cluster = [], scheduler } = scenario;
  if (scheduler || !isPlain(scenario)) {
    fail(
      "a scenario or a scheduler configuration is not an API object",
      "Load it with the YAML button.",
    );
  }
  warnings.forEach((warning) => call.note(warning));
  return cluster.map((object) => inNamespace(call, object));
}

export function inNamespace({ flags, kinds }: Call, object: Manifest): Manifest {
  const [namespace, written] = [flags.text("namespace"), namespaceOf(object)];
  const namespaced = kindOf(kinds, object)?.namespaced ?? !!written;
  if (!namespace || !namespaced || written === namespace) return object;
  if (written) {
    fail(
      `the namespace from the provided object "${written}" does not match the namespace "${namespace}". ` +
        `You must pass '--namespace=${written}' to perform this operation.`,
    );
  }
  return { ...object, metadata: { ...map(object, "metadata"), namespace } };
}

/** The stored objects that the manifests name, by `identityOf`. */
export async function stored(call: Call, manifests: Manifest[]): Promise<Map<string, Manifest>> {
  const kinds = [...new Set(manifests.map((one) => text(one, "kind")))].filter(Boolean);
  const lists = await Promise.all(kinds.map((kind) => call.cluster.objects({ kind })));
  return new Map(lists.flat().map((object) => [identityOf(call.kinds, object), object]));
}

export function parseValue(written: string): Json {
  try {
    const source = new Text(undefined, written);
    return plainReader(source, source.whole, new Budget()).value as Json;
  } catch (error) {
    fail(`unable to parse ${JSON.stringify(written)}: ${(error as Error).message}`);
  }
}

/** `a=1,b=2`. */
export function parsePairs(
  pairs: string[],
  complaint: (pair: string) => string,
): Record<string, string> {
  const entries = pairs.map((pair) => {
    const [, key, value] = /^([^=]+)=(.*)$/s.exec(pair) ?? fail(complaint(pair));
    return [key, value] as const;
  });
  return Object.fromEntries(entries);
}
