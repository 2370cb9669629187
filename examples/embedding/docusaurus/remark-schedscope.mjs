/** The adapter: a `schedscope` code block becomes the element, with the block's options. */
export default function remarkSchedscope() {
  return function convert(parent) {
    parent.children?.forEach((node, index) => {
      if (node.type !== "code" || node.lang !== "schedscope") return convert(node);
      const options = [...(node.meta ?? "").matchAll(/(\w+)(?:="([^"]*)")?/g)];
      parent.children[index] = {
        type: "mdxJsxFlowElement",
        name: "sched-scope",
        attributes: options.map(([, name, value = ""]) => ({
          type: "mdxJsxAttribute",
          name,
          value,
        })),
        children: [{ ...node, lang: "yaml", meta: null }],
      };
    });
  };
}
