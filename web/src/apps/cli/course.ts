// `schedscope course`: makes a course of lessons, or gives a course in another form.
import { readFile } from "node:fs/promises";
import { extname, resolve } from "node:path";
import { InputError } from "../../input/input-error.ts";
import { LessonFile } from "../../model/lessons/lesson-file.ts";
import { builtInLesson, CourseFile, looksLikeCourse } from "../../model/teaching/course-file.ts";
import { COURSE_LINK, encodeLink } from "../../model/teaching/links.ts";
import { offlinePage } from "../../model/teaching/offline-page.ts";
import { reason } from "../../model/teaching/reasons.ts";
import { COURSE } from "../../model/examples/course.ts";
import { type Command, UsageError } from "./arguments.ts";
import { type File, readSources, writeOutput } from "./files.ts";

/** Resolves to what is printed. The files that it reads are added to `sources`. */
export async function course(command: Command, sources: File[]): Promise<string> {
  const { out, site } = command;
  const isPage = (path: string) => /^\.html?$/i.test(extname(path));
  const odd = out.find((path) => !isPage(path) && !/^\.ya?ml$/i.test(extname(path)));
  if (odd) throw new UsageError(`course writes a .yaml or an .html file, not ${odd}`);
  if (site && !(/^https?:/.test(site) && URL.canParse(site)))
    throw new UsageError("--site takes an address such as https://example.com/schedscope/");
  const file = await courseOf(command, sources);
  const input = sources.find(({ name }) => out.some((path) => resolve(path) === resolve(name)));
  if (input) throw new UsageError(`${input.name} is an input; write to another file`);
  for (const path of out)
    await writeOutput(path, isPage(path) ? await offlinePage(await classroom(), file) : file.text);
  if (!site) return out.length > 0 ? "" : file.text;
  const root = /(\/|\.html)$/.test(site) ? site : `${site}/`;
  return `${new URL("lessons.html", root).href}${await encodeLink(COURSE_LINK, file.text)}\n`;
}

async function courseOf({ files, title }: Command, sources: File[]): Promise<CourseFile> {
  const lessons: LessonFile[] = [];
  for (const given of files) {
    const builtIn = builtInLesson(given);
    if (builtIn) lessons.push(builtIn);
    for (const source of builtIn ? [] : await filesOf(given)) {
      sources.push(source);
      if (!looksLikeCourse(source.content))
        lessons.push(new LessonFile(source.content, source.name));
      else if (files.length === 1 && !title) return CourseFile.read(source.content, source.name);
      else
        throw new UsageError(`${source.name} is a course already; give it alone, with no --title`);
    }
  }
  if (!title?.trim()) throw new UsageError("a new course needs a --title");
  return CourseFile.of({ title }, lessons);
}

function filesOf(path: string): Promise<File[]> {
  return readSources([path]).catch((error: unknown) => {
    if (/[./\\]/.test(path)) throw error;
    const names = COURSE.map(({ lesson }) => lesson.name);
    throw new InputError(reason("CourseFile.NoSuchName", { name: path, names }));
  });
}

function classroom(): Promise<string> {
  return readFile(new URL("../site/schedscope-classroom.html", import.meta.url), "utf8").catch(
    () => {
      throw new InputError(reason("CourseFile.NoPage"));
    },
  );
}
