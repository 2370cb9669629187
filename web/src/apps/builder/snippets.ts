// A scenario as markup for each generator, in the form that its adapter in examples/embedding takes.
import { exactJson } from "../../engine/exact-integer.ts";
import { isLessonText } from "../../input/lesson-text.ts";
import { readInput } from "../../input/read.ts";
import { LessonFile } from "../../model/lessons/lesson-file.ts";
import { codeBlock } from "../../base/escape.ts";

/** The element's attributes. A flag's value is empty. */
export type Options = Record<string, string>;

interface Target {
  label: string;
  /** What to do once for a site. */
  setUp: string;
  write(yaml: string, options: [string, string][]): string;
}

const attribute = ([name, value]: [string, string]) =>
  value ? ` ${name}="${escaped(value).replaceAll('"', "&quot;")}"` : ` ${name}`;
/** In a code block's first line, where nothing is decoded. Only an address can hold such marks. */
const quoted = ([name, value]: [string, string]) =>
  `${name}="${value.replace(/["`{}\\]/g, encodeURIComponent)}"`;

export const TARGETS = {
  plain: {
    label: "HTML",
    setUp: "Unpack it beside the page. One script tag serves any number of figures.",
    write: (yaml, options) =>
      `<script src="embed/schedscope.js"></script>\n<sched-scope${options.map(attribute).join("")}>\n` +
      `<pre>\n${escaped(yaml)}\n</pre>\n</sched-scope>\n`,
  },
  mkdocs: {
    label: "MkDocs",
    setUp: "Unpack it into docs, and list schedscope.py under hooks in mkdocs.yml.",
    write: (yaml, options) => fenced(["schedscope", ...options.map(quoted)].join(" "), yaml),
  },
  sphinx: {
    label: "Sphinx",
    setUp: "Unpack it into _static, and list schedscope.py among the extensions in conf.py.",
    write(yaml, options) {
      const fields = options.map(([name, value]) => `:${name}: ${value}`.trim());
      const body = [...fields, "", inert(yaml)].join("\n");
      return `.. schedscope::\n${body.replace(/^(?=.)/gm, "   ")}\n`;
    },
  },
  hugo: {
    label: "Hugo",
    setUp:
      "Unpack it into static, load embed/schedscope.js in your head template, and copy " +
      "render-codeblock-schedscope.html into layouts/_markup.",
    write: (yaml, options) =>
      fenced(options.length ? `schedscope {${options.map(quoted).join(" ")}}` : "schedscope", yaml),
  },
  mdbook: {
    label: "mdBook",
    setUp: "Unpack it into src, and list schedscope-mdbook.js under additional-js in book.toml.",
    write(yaml, options) {
      const word = ([name, value]: [string, string]) =>
        value ? `${name}=${encodeURIComponent(value)}` : name;
      return fenced(["yaml", "schedscope", ...options.map(word)].join(), yaml);
    },
  },
  docusaurus: {
    label: "Docusaurus",
    setUp:
      "Unpack it into static, list embed/schedscope.js under scripts, and " +
      "remark-schedscope.mjs under remarkPlugins.",
    write: (yaml, options) => fenced(["schedscope", ...options.map(quoted)].join(" "), yaml),
  },
} satisfies Record<string, Target>;

export type TargetName = keyof typeof TARGETS;

export function snippetFor(target: TargetName, yaml: string, options: Options): string {
  return TARGETS[target].write(yaml.replace(/\r\n?/g, "\n").trimEnd(), Object.entries(options));
}

function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}

function fenced(info: string, yaml: string): string {
  return `${codeBlock(info, inert(yaml))}\n`;
}

/** What generators act on even in a code block: templates, includes, tabs and rare line ends. */
const ACTIVE = /\{(?=[{%#])|(?<=--8)<|[\t\v\f\x85\u2028\u2029]/g;

/** YAML has no escapes outside quotes, so text that has any of it is given as JSON. */
function inert(yaml: string): string {
  if (yaml.search(ACTIVE) < 0) return yaml;
  const value = isLessonText(yaml)
    ? new LessonFile(yaml).lesson
    : readInput([{ content: yaml }]).scenario;
  return exactJson(value).replace(
    ACTIVE,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
