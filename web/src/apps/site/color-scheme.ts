const KEY = "schedscope.theme";

/** Follows the reader's last choice; without one, the style sheet follows the system. */
export function restoreColorScheme(): void {
  try {
    const saved = localStorage.getItem(KEY);
    if (saved === "light" || saved === "dark") document.documentElement.dataset.theme = saved;
  } catch {
    // Storage is blocked, so there is no choice to restore.
  }
}

export function toggleColorScheme(): void {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme ?? system) === "dark" ? "light" : "dark";
  try {
    if (dataset.theme === system) localStorage.removeItem(KEY);
    else localStorage.setItem(KEY, dataset.theme);
  } catch {
    // The choice then lasts until the page is closed.
  }
}
