"""The adapter: the `schedscope` directive becomes the element, with its options."""

from html import escape

from docutils import nodes
from docutils.parsers.rst import Directive, directives

OPTIONS = "src setup release step panels layers lit theme lang playground editable autoplay".split()


class SchedScope(Directive):
    has_content = True
    option_spec = dict.fromkeys(OPTIONS, directives.unchanged)

    def run(self):
        attributes = "".join(f' {name}="{escape(value)}"' for name, value in self.options.items())
        yaml = "\n".join(self.content)
        return [
            nodes.raw("", f"<sched-scope{attributes}>", format="html"),
            nodes.literal_block(yaml, yaml, language="yaml"),
            nodes.raw("", "</sched-scope>", format="html"),
        ]


def setup(app):
    app.add_directive("schedscope", SchedScope)
    app.add_js_file("embed/schedscope.js")
    return {"parallel_read_safe": True}
