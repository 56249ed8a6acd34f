"""Sphinx settings. `tox run -e site` builds with them once for each language."""

import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(ROOT), str(ROOT / "conformance")]  # for docs.sitekit and evidence

project = "entitygroups"
extensions = [
    "sphinx.ext.autodoc",
    "docs.sitekit.extensions.api",
    "docs.sitekit.extensions.api_coverage",
    "docs.sitekit.extensions.clauses",
    "docs.sitekit.extensions.commands",
    "docs.sitekit.extensions.examples",
    "docs.sitekit.extensions.glossary",
    "docs.sitekit.extensions.languages",
    "docs.sitekit.extensions.messages",
    "docs.sitekit.extensions.pages",
    "docs.sitekit.extensions.search",
    "docs.sitekit.extensions.widgets",
]
nitpicky = True
default_role = "literal"
highlight_language = "text"
smartquotes = False
trim_doctest_flags = False

gettext_compact = "docs"
gettext_auto_build = False

add_module_names = False
autodoc_inherit_docstrings = False
autodoc_member_order = "bysource"
autodoc_preserve_defaults = True
autodoc_typehints = "none"
toc_object_entries = False

templates_path = ["_templates"]
html_theme = "shibuya"
html_theme_options = {"accent_color": "teal", "show_ai_links": False}
html_title = project
html_favicon = "_static/icon.svg"
html_static_path = ["_static", "../conformance/entitygroups_conformance/reports/html/parts.css"]
html_css_files = [
    "site.css",
    "parts.css",
    "widgets.css",
    "examples.css",
    "diagrams.css",
    "playground/playground.css",
]
html_js_files = [
    *("dom.js", "python.js", "picture.js", "rules.js"),
    *("examples/output.js", "examples/example.js"),
    *("keyboard.js", "moved-cases.js", "switcher.js"),
]
html_additional_pages = {"search": "search.html"}
html_copy_source = False
html_domain_indices = False
html_use_index = False
