// Chosen or dropped files and folders, as attachments.
import { inputFilesAmong } from "../../input/folders.ts";
import type { Attachment } from "./attachments.ts";

interface Found {
  /** Starts with the name of the folder that was given, if any. */
  path: string;
  file: File;
}

export function chosenAttachments(files: Iterable<File>): Attachment[] {
  return attachmentsOf(
    [...files].map((file) => ({ path: file.webkitRelativePath || file.name, file })),
  );
}

/** Call it within the event, since the browser then takes the items back. */
export async function droppedAttachments({ items }: DataTransfer): Promise<Attachment[]> {
  const dropped = [...items].map(async (item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return folderAttachment(entry.name, await filesUnder(entry));
    return chosenAttachments(file ? [file] : []);
  });
  return (await Promise.all(dropped)).flat();
}

function attachmentsOf(found: Found[]): Attachment[] {
  const [folder, below] = found[0]?.path.split("/") ?? [];
  if (below) return [folderAttachment(folder, found)];
  return found.map(({ path: name, file }) => ({ name, parts: [{ name, blob: file }] }));
}

function folderAttachment(name: string, found: Found[]): Attachment {
  const files = new Map(found.map(({ path, file }) => [path, file]));
  const parts = inputFilesAmong([...files.keys()]).map((path) => ({
    name: path,
    blob: files.get(path) as File,
  }));
  if (parts.length === 0) throw new Error(`The folder ${name} holds no .yaml, .yml or .json file.`);
  return { name: `${name}/`, parts };
}

async function filesUnder(entry: FileSystemEntry): Promise<Found[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const nextBatch = () => new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
  const found: Found[] = [];
  for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch())
    found.push(...(await Promise.all(batch.map(filesUnder))).flat());
  return found;
}
