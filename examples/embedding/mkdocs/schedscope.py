"""The adapter, as a hook: a `schedscope` code block becomes the element, with its options."""

from html import escape


def on_config(config):
    config.extra_javascript.append("embed/schedscope.js")
    superfences = config.mdx_configs.setdefault("pymdownx.superfences", {})
    superfences.setdefault("custom_fences", []).append(
        {"name": "schedscope", "class": "", "validator": take_options, "format": element}
    )


def take_options(language, inputs, options, attrs, md):
    options.update(inputs)
    return True


def element(source, language, css_class, options, md, **kwargs):
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in options.items())
    return f"<div><sched-scope{attributes}><pre><code>{escape(source)}</code></pre></sched-scope></div>"
