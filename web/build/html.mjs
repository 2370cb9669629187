/**
 * A page before its script runs. `title` and `body` are HTML.
 * @typedef {{ name: string, title: string, description?: string, body: string }} Sheet
 */

/** @param {string} text */
export function escapeHtml(text) {
  return text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/**
 * @param {import("../src/apps/site/pages.mjs").Page} page
 * @returns {Sheet}
 */
export function sheetFor({ name, title, description }) {
  const body = `<main class="document unstarted"><h1>${escapeHtml(title)}</h1>
<p>${escapeHtml(description)}</p>
<p>If this text stays, reload the page. It needs JavaScript and a web server.
<a href="schedscope-classroom.html">The one-file copy</a> needs no server, and
<a href="docs/index.html">the manual</a> needs neither.</p></main>`;
  return { name, title: escapeHtml(title), description, body };
}

/**
 * @param {object} parts
 * @param {string} parts.title
 * @param {string} parts.policy
 * @param {Record<string, string>} [parts.data] What the scripts read from the root element.
 * @param {string[]} parts.head
 * @param {string} parts.body
 */
export function htmlDocument({ title, policy, data = {}, head, body }) {
  const attributes = Object.entries(data).map(
    ([key, text]) => ` data-${key}="${escapeHtml(text)}"`,
  );
  return `<!doctype html>
<html lang="en"${attributes.join("")}>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>${title} · schedscope</title>
${head.join("\n")}
</head>
<body>
<sched-header></sched-header>
${body}
</body>
</html>
`;
}
