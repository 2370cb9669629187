import { createReadStream } from "node:fs";
import { InputError } from "../input/input-error.ts";
import { MAX_INPUT_BYTES, TOO_LARGE } from "../input/limits.ts";

export interface File {
  name: string;
  content: Uint8Array;
}

const PROBLEMS: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "this is a folder; name the files in it, as in folder/*.yaml",
  EACCES: "you may not read this file",
};

/** Streams them, so that the limit on size also holds for a pipe that never ends. */
export async function readSources(paths: string[]): Promise<File[]> {
  const files: File[] = [];
  let size = 0;
  for (const path of paths) {
    const name = path === "-" ? "<stdin>" : path;
    const chunks: Buffer[] = [];
    try {
      const stream =
        path === "-" ? process.stdin : createReadStream(path, { highWaterMark: 1 << 20 });
      for await (const chunk of stream as AsyncIterable<Buffer>) {
        size += chunk.length;
        if (size > MAX_INPUT_BYTES) throw new Error(TOO_LARGE);
        chunks.push(chunk);
      }
    } catch (error) {
      const { code = "", message } = error as NodeJS.ErrnoException;
      throw new InputError(PROBLEMS[code] ?? message, { source: name });
    }
    files.push({ name, content: Buffer.concat(chunks) });
  }
  return files;
}
