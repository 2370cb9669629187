// They can be half of an object's text, and nothing reads them. These cut them out before parsing,
// where the text is laid out as kubectl does it.

export function yamlWithoutManagedFields(object: string): string {
  const outer = object.search(/[^ ]/);
  const inner = ` {${outer + 2}}`;
  const block = new RegExp(
    `(\\n {${outer}}metadata:\\r?\\n(?:${inner}[^\\n]*\\n)*?)` +
      `${inner}managedFields:\\r?\\n(?:${inner}[ -][^\\n]*\\n)+(?=${inner}\\w)`,
  );
  return object.replace(block, "$1");
}

const JSON_START = /^\{\s+"apiVersion": .*\s+"kind": .*\s+"metadata": \{(\r?\n +)"/;

export function jsonWithoutManagedFields(object: string): string {
  const [, line] = JSON_START.exec(object) ?? [];
  const start = line ? object.indexOf('"managedFields": [') : -1;
  if (start < 0 || !object.startsWith(`${line}"managedFields": [${line}`, start - line.length))
    return object;
  let end = start;
  do end = object.indexOf("]", end + 1);
  while (end > 0 && !object.startsWith(line, end - line.length));
  const isBeforeName = end > 0 && object.startsWith(`],${line}"name": `, end);
  return isBeforeName ? object.slice(0, start) + object.slice(end + "],".length) : object;
}
