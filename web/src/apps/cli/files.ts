import { createReadStream } from "node:fs";
import { readdir, readFile, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { sentence } from "../../base/reason.ts";
import { decode } from "../../input/decode.ts";
import { inputFilesAmong } from "../../input/folders.ts";
import { InputError } from "../../input/input-error.ts";
import { MAX_INPUT_BYTES, TOO_LARGE } from "../../input/limits.ts";

export interface File {
  name: string;
  content: string;
}

const PROBLEMS: Record<string, string> = {
  ENOENT: "there is no such file",
  EACCES: "you may not read this file",
};

export async function readSources(paths: string[]): Promise<File[]> {
  const files: File[] = [];
  let room = MAX_INPUT_BYTES;
  for (const given of paths) {
    for (const path of await filesAt(given).catch(refusalOf(given))) {
      const name = path === "-" ? "<stdin>" : path;
      const bytes = await readBytes(path, room);
      room -= bytes.length;
      // Decoded at once, so that the bytes can go.
      files.push({ name, content: decode(bytes) });
    }
  }
  return files;
}

/** Rejects with an `InputError`. */
export function readBytes(path: string, room: number): Promise<Uint8Array> {
  return read(path, room).catch(refusalOf(path === "-" ? "<stdin>" : path));
}

export function writeOutput(path: string, text: string): Promise<void> {
  return writeFile(path, text).catch(({ message }: Error) => {
    throw new Error(`cannot write the output: ${message}`);
  });
}

function refusalOf(source: string) {
  return ({ code = "", message }: NodeJS.ErrnoException): never => {
    throw new InputError(PROBLEMS[code] ?? message, { source });
  };
}

/** A folder stands for the manifests in it, at any depth. */
async function filesAt(path: string): Promise<string[]> {
  if (path === "-" || !(await stat(path)).isDirectory()) return [path];
  const inside = inputFilesAmong(await filesBelow(path, ""));
  if (inside.length === 0) throw new Error("this folder has no .yaml, .yml or .json file");
  return inside.map((file) => join(path, file));
}

/** Links to folders are not followed, since they may lead in a circle. */
async function filesBelow(root: string, folder: string): Promise<string[]> {
  const entries = await readdir(join(root, folder), { withFileTypes: true });
  const found = entries.map(async (entry) => {
    const path = join(folder, entry.name);
    return entry.isDirectory() ? filesBelow(root, path) : path;
  });
  return (await Promise.all(found)).flat();
}

async function read(path: string, room: number): Promise<Uint8Array> {
  if (path === "-") return drain(process.stdin, room);
  const stats = await stat(path);
  if (!stats.isFile()) return drain(createReadStream(path), room);
  if (stats.size > room) throw new Error(sentence(TOO_LARGE));
  return readFile(path);
}

/** Counts as it goes, since a pipe may never end. */
export async function drain(stream: AsyncIterable<Buffer>, room: number): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  for await (const chunk of stream) {
    if ((room -= chunk.length) < 0) throw new Error(sentence(TOO_LARGE));
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
