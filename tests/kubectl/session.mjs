// The page's kubectl on the real engine, without a browser.
import { readInput } from "../../web/src/input/read.ts";
import { Cluster } from "../../web/src/model/kubectl/cluster.ts";
import { runScript } from "../../web/src/model/kubectl/shell.ts";
import { Player } from "../../web/src/model/store/player.ts";
import { Store } from "../../web/src/model/store/store.ts";
import { newEngine } from "../support/engines.mjs";

const read = async (sources) => readInput(sources);

export async function openSession(content, settings = {}) {
  const store = new Store(newEngine());
  const player = new Player(store, () => {});
  await store.open({ ...readInput([{ content }]).scenario, ...settings }, "Open");
  const cluster = new Cluster(store, player);
  const settle = () => player.seek(store.run.lastBeat);
  /** Plays the command to its end. `printed` is what kubectl would print; `notes` are the page's. */
  const run = async (command) => {
    const { outputs, failed } = await runScript(command, cluster, read);
    settle();
    const texts = (notes) =>
      outputs.filter(({ stream }) => (stream === "note") === notes).map(({ text }) => text);
    return { failed, printed: texts(false).join("\n"), notes: texts(true).join("\n") };
  };
  return {
    store,
    player,
    cluster,
    run,
    settle,
    start: (command) => runScript(command, cluster, read),
  };
}
