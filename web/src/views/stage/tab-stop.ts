// A picture is one stop for the Tab key. Left and Right step through time, so Up and Down move within.

const buttonsIn = (picture: Element) => [...picture.querySelectorAll<SVGElement>("[role=button]")];

/** The first of the `wanted` ids that is a button gets the stop, or else the first button. */
export function placeTabStop(picture: Element, ...wanted: (string | undefined)[]): void {
  const buttons = buttonsIn(picture);
  const found = wanted.map((id) => buttons.find(({ dataset }) => dataset.id === id));
  const stop = found.find(Boolean) ?? buttons[0];
  for (const button of buttons) button.tabIndex = button === stop ? 0 : -1;
}

/** For `keydown` on a picture. */
export function moveFocus(event: KeyboardEvent): void {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const buttons = buttonsIn(event.currentTarget as Element);
  const at = buttons.indexOf(event.target as SVGElement);
  const to = { ArrowDown: (at + 1) % buttons.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  buttons.at(to)?.focus();
}
