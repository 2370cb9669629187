import { html } from "lit";

export type TakeFiles = (files: File[]) => unknown;

/** A button that asks for any number of files. */
export function filesButton(label: string, take: TakeFiles) {
  const onPick = ({ target }: Event) => {
    const picker = target as HTMLInputElement;
    take([...(picker.files ?? [])]);
    picker.value = "";
  };
  const open = ({ currentTarget }: Event) =>
    ((currentTarget as Element).previousElementSibling as HTMLElement).click();
  return html`<input type="file" multiple hidden aria-label=${label} @change=${onPick} />
    <button @click=${open}>${label}</button>`;
}

/** A drop that a nearer element has taken is left alone. */
export function takeDrops(target: EventTarget, take: TakeFiles): void {
  target.addEventListener("dragover", (event) => event.preventDefault());
  target.addEventListener("drop", (event) => {
    const files = [...((event as DragEvent).dataTransfer?.files ?? [])];
    if (files.length === 0 || event.defaultPrevented) return;
    event.preventDefault();
    take(files);
  });
}

export async function bytesOf(file: File): Promise<Uint8Array> {
  return new Uint8Array(await file.arrayBuffer());
}
