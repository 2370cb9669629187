import { readdirSync, watch } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";

/** What builds and installs write, and what editors keep beside a file. */
const NO_SOURCE = /^(build|dist)(\/|$)|(^|\/)(node_modules|\.)|~$/;

/** A save or a checkout touches several files, within this many milliseconds. */
const GATHERING = 100;

/**
 * Watches the sources from now on. `next` waits for a change, and gives all the paths that have
 * changed since its last call.
 */
export function sourceChanges(root = fromRoot()) {
  /** @type {Set<string>} */
  const changed = new Set();
  /** @type {import("node:fs").FSWatcher[]} */
  let watchers = [];
  let wake = () => {};

  // On Linux, a recursive watch loses each file that an editor saves by replacing it.
  function watchEachFolder() {
    const earlier = watchers;
    watchers = foldersUnder(root, "").map((folder) =>
      watch(join(root, folder), (_, name) => {
        const path = join(folder, name ?? "");
        if (NO_SOURCE.test(path)) return;
        changed.add(path);
        wake();
      }),
    );
    for (const watcher of earlier) watcher.close();
  }

  watchEachFolder();
  return {
    async next() {
      if (changed.size === 0) await new Promise((resolve) => (wake = () => resolve(undefined)));
      await sleep(GATHERING);
      watchEachFolder(); // Some may be new.
      const paths = [...changed];
      changed.clear();
      return paths;
    },
    close: () => watchers.forEach((watcher) => watcher.close()),
  };
}

/**
 * @param {string} root
 * @param {string} folder
 * @returns {string[]}
 */
function foldersUnder(root, folder) {
  const inside = readdirSync(join(root, folder), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => join(folder, entry.name))
    .filter((path) => !NO_SOURCE.test(path));
  return [folder, ...inside.flatMap((path) => foldersUnder(root, path))];
}
