import { HOME, type Home } from "../home.ts";
import { complain, noteOnPath, readAll, textOf, type Process, type Program } from "../program.ts";

const RECURSIVE = ["-r, --recursive", "-R, --recursive"];

function exists({ home }: Process, path: string): boolean {
  return home.read(path) !== undefined || home.isFolder(path);
}

function refuseMissing(process: Process, verb: string, path: string): void {
  if (exists(process, path)) return;
  const note = noteOnPath(process.home.resolve(path));
  complain(process, `cannot ${verb} '${path}': No such file or directory`, note);
}

function operands(process: Process, least = 1): string[] {
  const paths = process.flags.operands;
  return paths.length < least || paths.includes("") ? complain(process, "missing operand") : paths;
}

const cat: Program = {
  names: ["cat", "less", "more"],
  usage: "[FILE…]",
  flags: ["-n, --number"],
  run(process) {
    let count = 0;
    const numbered = (line: string) => `${String(++count).padStart(6)}\t${line}`;
    const text = readAll(process);
    process.write(process.flags.on("number") ? text.replace(/[^\n]*\n|[^\n]+/g, numbered) : text);
  },
};

const ls: Program = {
  names: ["ls", "ll"],
  usage: "[PATH…]",
  flags: ["-a, --all", "-l, --long", "-1, --one", "-h, --human", "-t, --time", "-r, --reverse"],
  run(process) {
    const { home, flags } = process;
    const row = (name: string, path: string) => {
      const size = home.isFolder(path) ? "folder" : String(home.read(path)?.length);
      return flags.on("long") || process.name === "ll" ? `${size.padStart(7)} ${name}` : name;
    };
    for (const path of flags.operands.length ? operands(process) : ["."]) {
      refuseMissing(process, "access", path);
      const names = home.list(path).filter((name) => flags.on("all") || !name.startsWith("."));
      const rows = names.map((name) => row(name, `${path}/${name}`));
      process.write(textOf(home.isFolder(path) ? rows : [row(path, path)]));
    }
  },
};

const rm: Program = {
  names: ["rm"],
  usage: "PATH…",
  flags: ["-f, --force", ...RECURSIVE],
  run(process) {
    const { home, flags } = process;
    for (const path of operands(process)) {
      if (flags.on("recursive") && /(^|\/)\.\.?\/*$/.test(path))
        complain(process, `refusing to remove '.' or '..' directory: skipping '${path}'`);
      if (flags.on("recursive") && home.resolve(path) === "/")
        complain(process, "it is dangerous to operate recursively on '/'");
      if (!flags.on("force")) refuseMissing(process, "remove", path);
      if (home.isFolder(path) && !flags.on("recursive"))
        complain(process, `cannot remove '${path}': Is a directory`);
      if (exists(process, path)) home.remove(path);
    }
  },
};

function copying(name: "cp" | "mv"): Program {
  return {
    names: [name],
    usage: "SOURCE… TARGET",
    flags: ["-f, --force", ...(name === "cp" ? RECURSIVE : [])],
    run(process) {
      const { home, flags } = process;
      const sources = operands(process, 2).slice(0, -1);
      const target = flags.operands[sources.length];
      const isFolder = home.isFolder(target) || target.endsWith("/");
      if (sources.length > 1 && !isFolder) complain(process, `target '${target}': Not a directory`);
      for (const source of sources) {
        refuseMissing(process, "stat", source);
        const from = home.resolve(source);
        const to = home.resolve(isFolder ? `${target}/${from.split("/").at(-1)}` : target);
        if (`${to}/`.startsWith(from.replace(/\/?$/, "/")))
          complain(process, `'${source}' and '${target}' are the same file`);
        if (home.isFolder(from) && name === "cp" && !flags.on("recursive"))
          complain(process, `-r not specified; omitting directory '${source}'`);
        copy(home, from, to);
        if (name === "mv") home.remove(from);
      }
    },
  };
}

function copy(home: Home, from: string, to: string): void {
  if (!home.isFolder(from)) return home.write(to, home.read(from) ?? "");
  home.makeFolder(to);
  for (const name of home.list(from)) copy(home, `${from}/${name}`, `${to}/${name}`);
}

const tee: Program = {
  names: ["tee"],
  usage: "FILE…",
  flags: ["-a, --append"],
  run(process) {
    const { home, flags } = process;
    const text = readAll(process, []);
    for (const path of flags.operands)
      home.write(path, (flags.on("append") ? (home.read(path) ?? "") : "") + text);
    process.write(text);
  },
};

const touch: Program = {
  names: ["touch"],
  usage: "FILE…",
  flags: [],
  run(process) {
    for (const path of operands(process)) if (!exists(process, path)) process.home.write(path, "");
  },
};

const mkdir: Program = {
  names: ["mkdir"],
  usage: "FOLDER…",
  flags: ["-p, --parents"],
  run(process) {
    for (const path of operands(process)) {
      if (exists(process, path) && !process.flags.on("parents"))
        complain(process, `cannot create directory '${path}': File exists`);
      process.home.makeFolder(path);
    }
  },
};

const cd: Program = {
  names: ["cd"],
  usage: "[FOLDER]",
  run(process) {
    const {
      home,
      words: [path = HOME],
    } = process;
    if (!home.isFolder(path))
      complain(process, `${path}: No such file or directory`, noteOnPath(home.resolve(path)));
    home.folder = path;
  },
};

const pwd: Program = {
  names: ["pwd"],
  usage: "",
  run: ({ home, write }) => write(`${home.folder}\n`),
};

const chmod: Program = {
  names: ["chmod"],
  usage: "MODE FILE…   (every file may be read, written and run)",
  run(process) {
    for (const path of process.words.slice(1)) refuseMissing(process, "access", path);
  },
};

export const FILES = [cat, ls, rm, copying("cp"), copying("mv"), tee, touch, mkdir, cd, pwd, chmod];
