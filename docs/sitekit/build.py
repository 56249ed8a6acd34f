"""Runs Sphinx for each language, checks the results, and writes the page that offers them."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import jinja2

from . import catalogs, checks, runtime, specification
from .layout import DOCS, ENGLISH, Language, SiteError, languages


@dataclass(frozen=True)
class Built:
    warnings: str  # empty if all went well
    messages: dict[str, list[str]]  # the English of each page


def sphinx(language: Language, output: Path | None, *options: str, source: Path = DOCS) -> Built:
    """Build from scratch, so that every example runs. Without an output, only read the pages."""
    specification.suite()  # a malformed case gets the loader's message, not a crash of Sphinx
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        catalogs.compile_for_sphinx(language, scratch / "locales")
        command = [
            *(sys.executable, "-m", "sphinx", "--quiet", "--no-color", "--fail-on-warning"),
            *("--builder", "html" if output else "dummy", "--conf-dir", str(DOCS)),
            *("--doctree-dir", str(scratch / "doctrees"), *options),
            *("-D", f"language={language.code}", "-D", f"locale_dirs={scratch / 'locales'}"),
            *(str(source), str(output or scratch / "nothing")),
        ]
        # Examples print the same whatever the locale of the machine that builds them.
        environment = {**os.environ, "LANGUAGE": "en", "PYTHONUTF8": "1"}
        done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
        listed = scratch / "doctrees" / "messages.json"
        if not listed.exists():
            raise SiteError(done.stderr)
        warnings = done.stderr.strip() or f"Sphinx exited with status {done.returncode}"
        return Built(warnings if done.returncode else "", json.loads(listed.read_bytes()))


def build(chosen: list[Language], site: Path, *, preview: bool, url: str) -> list[str]:
    """Write the site and return its faults. A preview marks gaps instead of counting them."""

    def build_one(language: Language) -> Built:
        shutil.rmtree(site / language.folder, ignore_errors=True)
        marks_gaps = int(preview and language != ENGLISH)
        options = ["-D", f"site_url={url}", "-D", f"translation_progress_classes={marks_gaps}"]
        return sphinx(language, site / language.folder, *options)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        pending = pool.map(build_one, chosen)
        runtime.write(site / "runtime")
        results = list(pending)
    write_root_page(site, url)
    templates = catalogs.templates(results[0].messages)
    faults: list[str] = []
    for language, built in zip(chosen, results, strict=True):
        if built.warnings:
            faults.append(f"{language.code}: Sphinx says:\n{built.warnings}")
        faults += checks.raw_markup(site / language.folder)
        if language != ENGLISH:
            faults += checks.mistakes(language)
            faults += () if preview else checks.gaps(language, templates)
    return faults


def write_root_page(site: Path, url: str) -> None:
    loader = jinja2.FileSystemLoader(DOCS / "_templates")
    page = jinja2.Environment(loader=loader, autoescape=True).get_template("root.html")
    offers = [
        (language, {m.id: m.string for m in catalogs.read(language, "docs") if m.string})
        for language in languages()
        if (site / language.folder).exists()
    ]
    html = page.render(offers=offers, site_url=url, _=lambda message: message)
    (site / "index.html").write_text(html, encoding="utf-8")
