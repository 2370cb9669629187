// Programs that are about the shell itself, or run other commands.
import { parseDuration } from "../../duration.ts";
import { countFrom } from "../expand.ts";
import { complain, linesOf, readAll, readFile, textOf, type Program } from "../program.ts";

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", "\\": "\\" };

export function withEscapes(text: string): string {
  return text.replace(/\\([nt\\])/g, (_, letter: string) => ESCAPES[letter]);
}

const echo: Program = {
  names: ["echo"],
  usage: "[-n] [-e] TEXT…",
  run({ words, write }) {
    const first = [...words, ""].findIndex((word) => !/^-[neE]+$/.test(word));
    const options = words.slice(0, first).join("");
    const text = words.slice(first).join(" ");
    write((options.includes("e") ? withEscapes(text) : text) + (options.includes("n") ? "" : "\n"));
  },
};

const printf: Program = {
  names: ["printf"],
  usage: "FORMAT [TEXT…]   (with %s and %d)",
  run({ words: [format = "", ...values], write }) {
    const filled = (mark: string, width: string) => {
      if (mark === "%%") return "%";
      const [value, columns] = [values.shift() ?? "", Number(width)];
      return columns < 0 ? value.padEnd(-columns) : value.padStart(columns);
    };
    for (let left = Infinity; values.length < left && (values.length || left === Infinity);) {
      left = values.length;
      write(withEscapes(format).replace(/%%|%(-?\d{1,3}|)[sd]/g, filled));
    }
  },
};

const alias: Program = {
  names: ["alias"],
  usage: "[NAME='COMMAND'…]",
  run(process) {
    const { aliases } = process.home;
    for (const word of process.words.length ? process.words : aliases.names()) {
      const [, name, meaning] = /^([^=]+)=(.*)$/s.exec(word) ?? [];
      if (name) {
        aliases.set(name, meaning);
        continue;
      }
      const known = aliases.get(word) ?? complain(process, `${word}: not found`);
      process.write(`alias ${word}='${known.replaceAll("'", `'\\''`)}'\n`);
    }
  },
};

const unalias: Program = {
  names: ["unalias"],
  usage: "NAME…",
  run: ({ home, words }) => words.forEach((name) => home.aliases.set(name)),
};

const exportVariables: Program = {
  names: ["export"],
  usage: "[NAME=VALUE…]",
  run(process) {
    const { words, home, write } = process;
    if (words.length === 0) write(textOf(home.variables.entries().map((pair) => pair.join("="))));
    for (const word of words) {
      const [, name, value] =
        /^([A-Za-z_]\w*)(?:=(.*))?$/s.exec(word) ??
        complain(
          process,
          `\`${word}': not a valid identifier`,
          "Put a value with spaces in quotes.",
        );
      if (value !== undefined) home.variables.set(name, value);
    }
  },
};

const unset: Program = {
  names: ["unset"],
  usage: "NAME…",
  run: ({ home, words }) => words.forEach((name) => home.variables.set(name)),
};

const sh: Program = {
  names: ["sh", "bash", "source", "."],
  usage: "FILE [ARGUMENT…]",
  run(process) {
    const [path = "-", ...args] = process.words;
    if (path === "-c") return process.runScript(args[0] ?? "", args.slice(2));
    return process.runScript(readFile(process, path), args);
  },
};

/** For a command that is a path: `./count.sh`. */
export const runFile: Program = {
  names: [],
  usage: "",
  run(process) {
    const { home, name, words } = process;
    const script = home.read(name) ?? complain(process, "No such file or directory");
    return process.runScript(script, words);
  },
};

const xargs: Program = {
  names: ["xargs"],
  usage: "[-r] [-n COUNT | -I MARK] COMMAND…",
  async run(process) {
    const command = [...process.words];
    const options = new Map<string, string>();
    while (command[0]?.startsWith("-")) {
      const [, letter, value] =
        /^-([rnI])(.*)$/.exec(command.shift() ?? "") ?? complain(process, `usage: ${xargs.usage}`);
      options.set(letter, letter === "r" ? "" : value || (command.shift() ?? ""));
    }
    if (command.length === 0) command.push("echo");
    const [input, mark] = [readAll(process, []), options.get("I")];
    const items = mark ? linesOf(input).filter(Boolean) : [...(input.match(/\S+/g) ?? [])];
    const count = mark ? 1 : Math.max(parseInt(options.get("n") ?? "") || items.length, 1);
    if (items.length === 0 && (mark || options.has("r"))) return 0;
    let status = 0;
    do {
      const taken = items.splice(0, count);
      const words = mark
        ? command.map((word) => word.replaceAll(mark, () => taken[0].trim()))
        : command.concat(taken);
      if (await process.runWords(words)) status = 123;
    } while (items.length > 0);
    return status;
  },
};

const watch: Program = {
  names: ["watch"],
  usage: "COMMAND…",
  async run({ words, runScript, note }) {
    const status = await runScript(words.join(" ").replace(/^(-d |-n ?[\d.]+ )+/, ""));
    note("It ran once: nothing changes here until your next command.");
    return status;
  },
};

const sleep: Program = {
  names: ["sleep"],
  usage: "SECONDS   (simulated time passes; also 5m or 1h)",
  async run(process) {
    const {
      cluster,
      words: [written = ""],
    } = process;
    const milliseconds = parseDuration(written.replace(/\d$/, "$&s"));
    if (milliseconds === undefined) complain(process, `invalid time interval '${written}'`);
    if (!milliseconds) return;
    cluster.catchUp();
    await cluster.readyToAct();
    await cluster.act(`Wait ${written.replace(/\d$/, "$&s")}`, [{ wait: `${milliseconds}ms` }]);
  },
};

const seq: Program = {
  names: ["seq"],
  usage: "[FIRST] LAST",
  run(process) {
    const [first, last] = ["1", ...process.words].slice(-2).map(Number);
    if (process.words.length > 2 || !Number.isInteger(first) || !Number.isInteger(last))
      complain(process, `usage: ${seq.usage}`);
    process.write(first > last ? "" : textOf(countFrom(first, last).map(String)));
  },
};

const clear: Program = { names: ["clear", "reset"], usage: "", run: (process) => process.clear() };
const truth: Program = {
  names: ["true", "false"],
  usage: "",
  run: ({ name }) => Number(name === "false"),
};

export const BUILTINS = [
  ...[echo, printf, alias, unalias, exportVariables, unset],
  ...[sh, xargs, watch, sleep, seq, clear, truth],
];
