import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import ts from "typescript";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";

const SOURCE = fromRoot("web/src");
const PUBLIC = ["index.ts", "apps/embed/index.ts"].map((path) => resolve(SOURCE, path));

/** Writes `dist/types`: the public modules' declarations, and only those that they refer to. */
export function buildTypes() {
  rmSync(fromRoot("dist/types"), { recursive: true, force: true });
  const { config } = ts.readConfigFile(fromRoot("tsconfig.json"), ts.sys.readFile);
  const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, fromRoot());
  const program = ts.createProgram(PUBLIC, {
    ...options,
    types: [],
    noEmit: false,
    noCheck: true,
    declaration: true,
    emitDeclarationOnly: true,
  });
  const modules = new Set(PUBLIC);
  for (const module of modules) {
    const file = fromRoot("dist/types", relative(SOURCE, module).replace(/\.ts$/, ".d.ts"));
    let text = "";
    program.emit(program.getSourceFile(module), (_, emitted) => (text = emitted));
    for (const { fileName } of ts.preProcessFile(text).importedFiles) {
      if (fileName.startsWith(".")) modules.add(resolve(dirname(module), fileName));
      else throw new Error(`the types of ${module} need ${fileName}, which users do not have`);
    }
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
  // The package names this path for the element's types.
  mkdirSync(fromRoot("dist/types/embed"));
  writeFileSync(
    fromRoot("dist/types/embed/index.d.ts"),
    'export * from "../apps/embed/index.ts";\n',
  );
}
