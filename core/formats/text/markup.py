"""Takes the SGML or XML from round the trees of a treebank."""

import html
import re

# A word such as <noise> is no markup: its tag or its closing bracket follows.
_TAG = r"<(?:/?[^\s<>/!?][^<>]*|\?[^<>]*|![^<>\[]*|!--.*?--)>(?!/|[ \t]*\))"
_OF_A_TREE = r"\([^\s()]+\s+[^\s()]+\s*\)|/[A-Za-z]"
_MARKUP = re.compile(rf"<(\w+)[^<>]*>(?:(?!{_OF_A_TREE})[^<>])*</\1>(?!/)|{_TAG}|<!\[CDATA\[|\]\]>(?=\s*<)")
_SENTENCE_ID = re.compile(r"""<s(?:ent(?:ence)?)?\s[^<>]*?\b(?:id|n)\s*=\s*["']?([\w.-]+)""", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:lt|gt|amp|quot|apos);")
_TAG_LINE = re.compile(r"\s*</?[A-Za-z][^<>]*>\s*")
_BRACKET = re.compile(r"[()\[\]]|/[A-Za-z]")


def without_markup(lines: list[str]) -> list[str]:
    """The lines, with spaces for their markup so that columns stay true. Those of a header become empty."""
    if not next((line for line in lines if line.strip()), "").lstrip().startswith("<"):
        return ["" if "<" in line and _TAG_LINE.fullmatch(line) else line for line in lines]
    bare = (_MARKUP.sub(lambda markup: " " * len(markup[0]), line) for line in lines)
    return [
        _ENTITY.sub(lambda entity: html.unescape(entity[0]), line) if _BRACKET.search(line) else ""
        for line in bare
    ]


def sentence_ids(lines: list[str]) -> dict[int, str]:
    """The ids of elements such as `<S ID=7>`, by line number."""
    return {
        n: found[1] for n, line in enumerate(lines, 1) if "<" in line and (found := _SENTENCE_ID.search(line))
    }
