/**
 * The HTML around a page.
 * @param {{ name: string, title: string, description?: string }} page
 * @param {string} body
 */
export function htmlPage({ name, title, description }, body) {
  const root = "../".repeat(name.split("/").length - 1);
  return `<!doctype html>
<html lang="en" data-page="${name}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'self'; script-src 'self' 'wasm-unsafe-eval'">
${description ? `<meta name="description" content="${description}">` : ""}
<title>${title} · schedscope</title>
<link rel="icon" href="${root}icon.svg">
<link rel="stylesheet" href="${root}site.css">
<script type="module" src="${root}assets/main.js"></script>
<body>
<sched-header></sched-header>
${body}
</body>
</html>
`;
}
