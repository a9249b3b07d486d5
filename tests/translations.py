"""Finds the texts that users read. `python -m tests.translations` brings the catalogue up to date."""

import ast
import subprocess
import sys
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

from hualun.gui.widgets.tag_texts import ready_made_definitions

ROOT = Path(__file__).parents[1]
CATALOGUE = ROOT / "resources" / "translations" / "zh_CN.ts"


def name_of(call):
    function = call.func.value if isinstance(call.func, ast.Subscript) else call.func
    return getattr(function, "id", None) or getattr(function, "attr", "")


@cache
def calls():
    """Each call in the code below the command line, with its function's name and its place."""
    return [
        (name_of(node), node, f"{path.relative_to(ROOT)}:{node.lineno}")
        for folder in ("core", "db", "gui")
        for path in sorted((ROOT / folder).rglob("*.py"))
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call)
    ]


def sources():
    found = set(ready_made_definitions())
    for name, call, _ in calls():
        texts = [
            arg.value for arg in call.args if isinstance(arg, ast.Constant) and isinstance(arg.value, str)
        ]
        if name in ("tr", "mark"):
            found.update(texts)
        elif name == "command":
            found.update(texts[:1], (key.value.value for key in call.keywords if key.arg == "hint"))
        elif name == "count_of" and texts:
            found.add("{n:,} " + (texts[1] if texts[1:] else f"{texts[0]}s"))
    return found


def translations():
    messages = ElementTree.parse(CATALOGUE).iter("message")
    return {message.findtext("source"): message.findtext("translation") for message in messages}


def update(known):
    """Writes the catalogue, with new texts left unfinished, and compiles it."""
    catalogue = ElementTree.Element("TS", version="2.1", language="zh_CN", sourcelanguage="en")
    context = ElementTree.SubElement(catalogue, "context")
    ElementTree.SubElement(context, "name").text = "Hualun"
    for source in sorted(sources()):
        message = ElementTree.SubElement(context, "message")
        ElementTree.SubElement(message, "source").text = source
        state = {} if known.get(source) else {"type": "unfinished"}
        ElementTree.SubElement(message, "translation", state).text = known.get(source)
    ElementTree.indent(catalogue)
    CATALOGUE.write_bytes(ElementTree.tostring(catalogue, "utf-8", xml_declaration=True) + b"\n")
    subprocess.run([Path(sys.executable).with_name("pyside6-lrelease"), CATALOGUE], check=True)


if __name__ == "__main__":
    update(translations())
