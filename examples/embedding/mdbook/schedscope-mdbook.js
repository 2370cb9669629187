// The adapter: a code block marked `yaml,schedscope` becomes the element. mdBook makes a class
// of each word after the language, so an option is written `editable` or `panels=title%20queue`.
/* global document, path_to_root */
for (const code of document.querySelectorAll("code.schedscope")) {
  const scope = document.createElement("sched-scope");
  for (const word of code.classList) {
    const [name, value = ""] = word.split("=");
    const isOption = word.includes("=") || name === "editable" || name === "autoplay";
    if (isOption) scope.setAttribute(name, decodeURIComponent(value));
  }
  const block = code.closest("pre");
  block.replaceWith(scope);
  scope.append(block);
}

// mdBook renames the scripts that it is told of, so this one is loaded from `src` as it is.
document.head.appendChild(document.createElement("script")).src =
  `${path_to_root}embed/schedscope.js`;
