import { existsSync } from "node:fs";
import {
  findProgram,
  isProgram,
  progress,
  run,
  SetupError,
} from "../../wasm/toolchain/commands.mjs";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

/** A headless Chromium, driven by Playwright. */
export async function launchBrowser(options = {}) {
  const { chromium } = await import("playwright-core");
  const args = ["--disable-gpu", "--disable-quic", ...(options.args ?? [])];
  return chromium.launch({ executablePath: await ensureChromium(), ...options, args });
}

/** The path of Chromium: from SCHEDSCOPE_CHROMIUM, from PATH, or newly installed. */
export async function ensureChromium() {
  const setting = process.env.SCHEDSCOPE_CHROMIUM;
  if (setting && !isProgram(setting)) {
    throw new SetupError(`SCHEDSCOPE_CHROMIUM is ${setting}, which is not a program.`);
  }
  return setting || (findProgram(...NAMES) ?? [MAC_CHROME].find(isProgram) ?? (await install()));
}

async function install() {
  const { chromium } = await import("playwright-core");
  if (existsSync(chromium.executablePath())) return chromium.executablePath();
  try {
    if (process.getuid?.() === 0 && findProgram("apt-get")) {
      progress("Installing Chromium with apt");
      const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
      await run("apt-get", ["update", "-qq"], { env });
      await run(
        "apt-get",
        ["install", "-qqy", "--no-install-recommends", "chromium", "fonts-liberation"],
        { env },
      );
      return findProgram(...NAMES);
    }
    progress("Downloading Playwright's Chromium");
    await run(process.execPath, [
      "node_modules/playwright-core/cli.js",
      "install",
      "--no-shell",
      "chromium",
    ]);
    return chromium.executablePath();
  } catch (error) {
    throw new SetupError(
      `${error.message}\nThe browser tests need Chromium or Chrome. Install one ` +
        "(`sudo apt-get install chromium`), or set SCHEDSCOPE_CHROMIUM to its path.",
    );
  }
}

/** Replaces a code editor's text. `fill` would replace only the lines that it has drawn. */
export async function retype(editor, text) {
  await editor.press("ControlOrMeta+a");
  await editor.page().keyboard.insertText(text);
}
