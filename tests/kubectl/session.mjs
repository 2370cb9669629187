// The page's terminal on the real engine, without a browser.
import { readInput } from "../../web/src/input/read.ts";
import { Cluster } from "../../web/src/model/kubectl/cluster.ts";
import { Home } from "../../web/src/model/kubectl/shell/home.ts";
import { Shell } from "../../web/src/model/kubectl/shell/shell.ts";
import { Player } from "../../web/src/model/store/player.ts";
import { Store } from "../../web/src/model/store/store.ts";
import { newEngine } from "../support/engines.mjs";

const read = async (sources) => readInput(sources);

export async function openSession(content, settings = {}, home = new Home()) {
  const store = new Store(newEngine());
  const player = new Player(store, () => {});
  await store.open({ ...readInput([{ content }]).scenario, ...settings }, "Open");
  const cluster = new Cluster(store, player);
  let editor;
  const shell = new Shell({ cluster, read, home, edit: async ({ text }) => editor?.(text) });
  const settle = () => player.seek(store.run.lastBeat);
  /**
   * Plays the command to its end. `printed` is what a real shell would print; `notes` are the
   * page's. `edit` is given the editor's text, and returns what is saved.
   */
  const run = async (command, edit) => {
    editor = edit;
    const { outputs, failed, status } = await shell.run(command);
    settle();
    const texts = (notes) =>
      outputs.filter(({ stream }) => (stream === "note") === notes).map(({ text }) => text);
    return { failed, status, printed: texts(false).join("\n"), notes: texts(true).join("\n") };
  };
  return { store, player, cluster, home, run, settle, start: (command) => shell.run(command) };
}
