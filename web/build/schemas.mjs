import { mkdir, writeFile } from "node:fs/promises";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { COURSE, HAND_IN } from "../src/model/schema/course.mjs";
import { LESSON } from "../src/model/schema/lesson.mjs";
import { definitions } from "../src/model/schema/scenario.mjs";
import { askBuiltEngine } from "./capabilities.mjs";

/** Writes `dist/schema`. Each file stands alone, in draft 7, which every editor reads. */
export async function buildSchemas() {
  const all = definitions(await askBuiltEngine("capabilities"));
  const { scenario, ...parts } = all;
  const schemas = {
    scenario: { ...scenario, definitions: parts },
    lesson: { ...LESSON, definitions: all },
    course: COURSE,
    "hand-in": HAND_IN,
  };
  await mkdir(fromRoot("dist/schema"), { recursive: true });
  for (const [name, schema] of Object.entries(schemas)) {
    const head = {
      $schema: "http://json-schema.org/draft-07/schema#",
      title: `schedscope ${name}`,
    };
    const json = JSON.stringify({ ...head, ...schema }, null, 2);
    await writeFile(fromRoot("dist/schema", `${name}.json`), `${json}\n`);
  }
}
