"""Mends an edited sentence's dependencies, so that they keep the rules of UD's validator.

A relation that no longer holds becomes `dep`, which claims nothing.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from hualun.core.formats.corpora.conllu_rows import (
    DEPREL,
    DEPS,
    FEATS,
    HEAD,
    ID,
    MISC,
    UPOS,
    ConlluRow,
    misc_of,
)

UNIVERSAL_TAGS = frozenset(
    "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()  # noqa: SIM905
)
_NOMINALS = {"NOUN", "PROPN", "PRON"}
_NEVER_MARKERS = {"PROPN", "ADJ", "PRON", "DET", "NUM", "AUX"}
_TAGS_FOR = {
    "det": {"DET", "PRON"},
    "nummod": {"NUM", "NOUN", "SYM"},
    "advmod": {"ADV", "ADJ", "CCONJ", "DET", "PART", "SYM"},
    "expl": {"PRON", "DET", "PART"},
    "aux": {"AUX"},
    "cop": {"AUX", "PRON", "DET", "SYM"},
    "case": UNIVERSAL_TAGS - _NEVER_MARKERS,
    "mark": UNIVERSAL_TAGS - _NEVER_MARKERS - {"NOUN", "INTJ"},
    "cc": UNIVERSAL_TAGS - _NEVER_MARKERS - {"NOUN", "INTJ", "VERB"},
    "fixed": UNIVERSAL_TAGS - {"PROPN"},
    "goeswith": {"X"},
    "punct": {"PUNCT"},
}
_UNDER_ANY = {"goeswith", "reparandum", "conj", "punct"}
_UNDER_AUXILIARY = _UNDER_ANY | {"fixed", "cc"}
_UNDER_MARKER = _UNDER_AUXILIARY | {"advmod", "obl"}
_DEPENDENTS_OF = {
    **dict.fromkeys(["case", "mark", "clf"], _UNDER_MARKER),
    **dict.fromkeys(["aux", "cop"], _UNDER_AUXILIARY),
    "det": _UNDER_MARKER | {"det", "case", "clf", "flat", "compound", "discourse", "parataxis"},
    "cc": _UNDER_ANY | {"fixed"},
    "fixed": _UNDER_ANY,
    "goeswith": set(),
    "punct": set(),
}
"""The only relations that may hang on a function word."""
_HEAD_FIRST = {"conj", "fixed", "flat", "goeswith", "appos"}
_ARGUMENTS = {"nsubj", "obj", "iobj", "obl", "vocative", "dislocated", "expl", "nmod"}


def mend(rows: Sequence[ConlluRow]) -> None:
    """Makes a tree of the words among these rows, with relations that suit their UPOS."""
    words = [row for row in rows if row[ID].isdecimal()]
    _make_tree(words)
    if all(word[UPOS] in UNIVERSAL_TAGS for word in words):
        while _mend_relations(words):
            pass
        while _mend_punctuation(words):
            pass


def _relation(row: ConlluRow) -> str:
    return row[DEPREL].partition(":")[0]


def _attach(row: ConlluRow, head: str, relation: str) -> None:
    row[HEAD], row[DEPREL], row[DEPS] = head, relation, "_"


def _make_tree(words: Sequence[ConlluRow]) -> None:
    """Leaves one root and no cycle. A new word hangs on the word before it, and a stray one on the root."""
    root = min(words, key=lambda row: (row[HEAD] != "0", row[DEPREL] == "_", row[HEAD] != "_"))
    if root[HEAD] != "0":
        _attach(root, "0", "root")
    for at, row in enumerate(words):
        if row[HEAD] == "0" and row is not root:
            _attach(row, root[ID], "parataxis")
        elif row is not root and not (row[HEAD].isdecimal() and 0 < int(row[HEAD]) <= len(words)):
            _attach(row, str(at) if at and row[DEPREL] == "_" else root[ID], "dep")
    rooted = {root[ID]}
    for row in words:
        path, step = set(), row
        while step[ID] not in rooted:
            path.add(step[ID])
            if (head := words[int(step[HEAD]) - 1])[ID] in path:
                _attach(step, root[ID], "dep")
                head = root
            step = head
        rooted |= path


def _mend_relations(words: Sequence[ConlluRow]) -> bool:
    """Mends each relation that breaks a rule. Tells whether there was any."""
    dependents: dict[str, list[ConlluRow]] = defaultdict(list)
    for word in words:
        dependents[word[HEAD]].append(word)
    changed = False
    for word in (word for word in words if word[HEAD] != "0"):
        head = words[int(word[HEAD]) - 1]
        relation = _fitting_relation(word, head, dependents[head[ID]])
        while head[HEAD] != "0" and not _may_hang_on(head, word, relation):
            head, relation = words[int(head[HEAD]) - 1], "punct" if relation == "punct" else "dep"
        if (head[ID], relation) != (word[HEAD], _relation(word)):
            _attach(word, head[ID], relation)
            changed = True
    return changed


def _tag(word: ConlluRow) -> str:
    """The UPOS that the word acts as."""
    return misc_of(word[FEATS]).get("ExtPos", word[UPOS])


def _fitting_relation(word: ConlluRow, head: ConlluRow, sisters: Sequence[ConlluRow]) -> str:
    """The word's relation if that still holds, or else one that does."""
    relation, tag = _relation(word), _tag(word)
    if tag == "PUNCT":
        return "punct"
    if relation == "obl" and head[UPOS] in _NOMINALS and _relation(head) in _ARGUMENTS:
        return "obl" if {"cop", "nsubj", "csubj"} & set(map(_relation, sisters)) else "nmod"
    role = _sole_role(word)
    broken = (
        tag not in _TAGS_FOR.get(relation, [tag])
        or (relation in _HEAD_FIRST and int(word[ID]) < int(head[ID]))
        or (relation == "fixed" and _tag(head) == "PROPN")
        or (relation == "goeswith" and not _goes_with(word, head, sisters))
        or (role and word is not next(sister for sister in sisters if _sole_role(sister) == role))
    )
    return "dep" if broken else relation


def _sole_role(word: ConlluRow) -> str:
    """The role, subject or object, that no sister of the word may share."""
    outer = word[DEPREL].endswith(":outer") or "Subject=Outer" in word[MISC]
    return {"obj": "object", "nsubj": "subject", "csubj": "subject"}.get("" if outer else _relation(word), "")


def _goes_with(word: ConlluRow, head: ConlluRow, sisters: Sequence[ConlluRow]) -> bool:
    """Whether the word is still the next part of a word that was typed with spaces in it."""
    parts = [head, *(s for s in sisters if _relation(s) == "goeswith" and int(s[ID]) < int(word[ID]))]
    spaced = not any("SpaceAfter=No" in part[MISC] for part in parts)
    return spaced and "Typo=Yes" in head[FEATS] and int(word[ID]) == int(head[ID]) + len(parts)


def _may_hang_on(head: ConlluRow, word: ConlluRow, relation: str) -> bool:
    if (above := _relation(head)) not in _DEPENDENTS_OF or relation in _DEPENDENTS_OF[above]:
        return True
    negation = relation == "advmod" and word[UPOS] in ("PART", "ADV") and "Polarity=Neg" in word[FEATS]
    possessor = above == "det" and "Poss=Yes" in head[FEATS] and relation in ("appos", "acl", "nmod")
    return above != "punct" and (negation or possessor)


def _mend_punctuation(words: Sequence[ConlluRow]) -> bool:
    """Hangs each mark whose arc crosses another on the nearest word. Tells whether any moved."""
    hosts = [int(word[ID]) for word in words if _relation(word) not in ("punct", "goeswith")]
    changed = False
    for mark in (word for word in words if _relation(word) == "punct"):
        low, high = sorted([at := int(mark[ID]), int(mark[HEAD])])
        arcs = ((int(word[ID]), int(word[HEAD])) for word in words)
        if any((low < a < high) != (low < b < high) and not {a, b} & {low, high} for a, b in arcs):
            host = max((host for host in hosts if host < at), default=hosts[0])
            for other in words[min(at, host) - 1 : max(at, host)]:
                if _relation(other) == "punct" and other[HEAD] != str(host):
                    _attach(other, str(host), "punct")
                    changed = True
    return changed


def connect_enhanced(rows: Sequence[ConlluRow]) -> None:
    """Adds its basic relation to the DEPS of each node that the enhanced graph does not reach."""
    nodes = [row for row in rows if "-" not in row[ID]]
    below: dict[str, list[str]] = defaultdict(list)
    for node in nodes:
        for link in node[DEPS].split("|"):
            below[link.partition(":")[0]].append(node[ID])
    reached = ["0"]
    for head in reached:
        reached += below.pop(head, ())
    connected = set(reached)
    for node in (node for node in nodes if node[ID] not in connected):
        head = node[ID].partition(".")[0] if "." in node[ID] else node[HEAD]
        relation = "dep" if node[DEPREL] in ("_", "orphan") else node[DEPREL]
        if head.isdecimal():
            node[DEPS] = f"{head}:{relation}"


def deps_are_copies(rows: Iterable[ConlluRow]) -> bool:
    """Whether DEPS only repeats the basic trees, in which case UD wants it empty."""
    return all(row[DEPS:MISC] == [":".join(row[HEAD:DEPS])] for row in rows if "-" not in row[ID])
