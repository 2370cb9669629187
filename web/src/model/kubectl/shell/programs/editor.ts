import { fail } from "../../failure.ts";
import { complain, noteOnPath, type Process, type Program } from "../program.ts";

export const editor: Program = {
  names: ["vi", "vim", "nano"],
  usage: "FILE   (also vim and nano; each opens the page's editor)",
  async run(process: Process) {
    const { home, edit, words } = process;
    const [name, ...others] = words.filter((word) => !/^[-+]/.test(word));
    if (!name || others.length) complain(process, "name one file, such as pod.yaml");
    if (home.isFolder(name)) complain(process, `${name}: Is a directory`);
    const path = home.resolve(name);
    const note = home.read(path) === undefined && noteOnPath(path);
    if (note) complain(process, `${name}: No such file or directory`, note);
    if (!edit) complain(process, "there is no editor here", "Use cat <<EOF > FILE, or sed -i.");
    // Any fault of the path shows before something is typed.
    const text = home.read(path);
    home.write(path, text ?? "");
    if (home.unsaved.get(path) !== undefined)
      process.note(
        "That text was open before the reload. Saving it changes the file, and not the cluster.",
      );
    const saved = await edit({ name: path, text: home.unsaved.get(path) ?? text ?? "" });
    if (saved !== undefined) home.write(path, saved && saved.replace(/\n?$/, "\n"));
    else if (text === undefined) home.remove(path);
    home.unsaved.set(path);
  },
};

/** Opens the file in the editor that the variables name, as `kubectl edit` does. */
export async function editFile(process: Process, path: string): Promise<void> {
  const chosen = process.variable("KUBE_EDITOR") || process.variable("EDITOR") || "vi";
  if (await process.runScript(`${chosen.replace(/^\/(usr\/)?bin\//, "")} "$1"`, [path]))
    fail(`there was a problem with the editor "${chosen}"`);
}
