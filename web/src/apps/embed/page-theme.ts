const SWITCHES = ["data-theme", "data-bs-theme", "data-md-color-scheme"];

/**
 * Whether the page is dark around `probe`, an element that inherits the page's text colour. That
 * colour decides unless the page says, so that any theme's switch, or the system's, is followed.
 */
export function isDarkAround(host: Element, probe: Element): boolean {
  const marked = host.closest(SWITCHES.map((name) => `[${name}]`).join());
  const said = SWITCHES.map((name) => marked?.getAttribute(name));
  if (said.includes("dark") || said.includes("slate")) return true;
  return !said.includes("light") && lightness(getComputedStyle(probe).color) > 0.55;
}

/** `probe` must have a transition on its colour, which is how it tells of a change. */
export function watchTheme(probe: Element, onChange: () => void, signal: AbortSignal): void {
  probe.addEventListener("transitionend", onChange, { signal });
  const switches = new MutationObserver(onChange);
  switches.observe(document, { subtree: true, attributeFilter: SWITCHES });
  signal.addEventListener("abort", () => switches.disconnect());
}

/** From 0 to 1, for a computed colour in any notation. */
function lightness(color: string): number {
  const [first = 0, second = 0, third = 0] = (color.match(/(?<=[( ])[\d.]+/g) ?? []).map(Number);
  if (color.startsWith("ok")) return first;
  if (color.startsWith("l")) return first / 100;
  return (0.3 * first + 0.6 * second + 0.1 * third) / (color.startsWith("rgb") ? 255 : 1);
}
