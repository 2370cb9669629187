import { createReadStream } from "node:fs";
import { readFile, stat } from "node:fs/promises";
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

export async function readSources(paths: string[]): Promise<File[]> {
  const files: File[] = [];
  let room = MAX_INPUT_BYTES;
  for (const path of paths) {
    const name = path === "-" ? "<stdin>" : path;
    const content = await read(path, room).catch(
      ({ code = "", message }: NodeJS.ErrnoException) => {
        throw new InputError(PROBLEMS[code] ?? message, { source: name });
      },
    );
    room -= content.length;
    files.push({ name, content });
  }
  return files;
}

async function read(path: string, room: number): Promise<Uint8Array> {
  if (path === "-") return drain(process.stdin, room);
  const stats = await stat(path);
  if (!stats.isFile()) return drain(createReadStream(path), room);
  if (stats.size > room) throw new Error(TOO_LARGE);
  return readFile(path);
}

/** Counts as it goes, since a pipe may never end. */
async function drain(stream: AsyncIterable<Buffer>, room: number): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  for await (const chunk of stream) {
    if ((room -= chunk.length) < 0) throw new Error(TOO_LARGE);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
