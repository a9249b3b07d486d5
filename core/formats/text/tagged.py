"""Reads tagged, segmented and raw transcripts: a turn a line, as in `A: 我/r/person 明天/t/date`."""

import re
from collections.abc import Collection, Iterator, Sequence

from hualun.core.editing.turn_edits import one_line
from hualun.core.errors import HualunError, InputError
from hualun.core.formats.document import HAN, Document, Style, check_length, check_tags, raw_turn, split_lines
from hualun.core.formats.text.escapes import reveal
from hualun.core.formats.text.text_lines import (
    SPEAKER_HEAD,
    Line,
    is_header_key,
    joined,
    scan,
    scan_turn,
    without_header,
)
from hualun.core.formats.text.text_style import (
    FEW_LINES,
    LATIN,
    has_tag,
    is_plainly_tagged,
    is_tagged_line,
    is_tagged_throughout,
    mostly_tagged,
    sampled_items,
    style_of,
)
from hualun.core.formats.text.tokens import TokenReader, trimmed
from hualun.core.i18n import tr
from hualun.core.progress import tracked
from hualun.core.trees import MAX_DEPTH
from hualun.core.turns import Phrase, Status, Token, Turn, spell_out

_LINE_ID = re.compile(r"\d{8}-\d\d-\d{3}-\d{3}")
_OWN_MARK = re.compile(r"/(?:[?_](?: |$)|\\)")
_HEADER_LINES = 10
_GROUP_END = re.compile(r"(?P<item>.+/[^/]+)\]/?(?P<label>[A-Za-z]+)")


def is_line_id(text: str) -> bool:
    """Whether it is an id such as People's Daily gives its lines."""
    return bool(_LINE_ID.fullmatch(text))


def recognises(text: str) -> bool:
    """Whether it has a title and marks that only an export writes. Other plain text has no sure sign."""
    lines = [line for line in split_lines(text[:5000]) if line and not line.startswith("# ")]
    return text.startswith("# ") and 2 * sum(map(bool, map(_OWN_MARK.search, lines))) > len(lines)


def read(text: str, document: Document) -> None:
    read_lines(scan(text, document), document)


def read_lines(lines: Sequence[Line], document: Document) -> None:
    spoken = [line for line in lines if line.body or line.starts_turn]
    named = [line for line in spoken if line.starts_turn]
    if named and is_header_key(named[0].speaker) and named[0].number <= _HEADER_LINES:
        lines = without_header(lines, document)
    doubtful = len(spoken) <= FEW_LINES and any(SPEAKER_HEAD.match(line.body) for line in spoken)
    if len(spoken) > len(named) and len(named) * 10 >= len(spoken) and not doubtful:
        lines = joined(lines, document)
    for line, turn in zip(lines, turns_of(lines, document, document.options.style), strict=True):
        if turn:
            with document.line():
                document.add_turn(turn, line.number)
        elif line.title is not None:
            document.start_dialog(line.title)
        elif line.head and not line.body:
            document.remarks.append(
                tr("line {line} has a speaker but no text, and was passed over", line=line.number)
            )


def read_turn(text: str, speakers: Collection[str] = (), known_pos: Collection[str] = ()) -> Turn:
    """Reads one typed turn. Whatever is not plainly a speaker or a tag stays in its text."""
    document = Document(known_pos=known_pos, known_speakers=speakers)
    line = scan_turn(one_line(text), document)
    if not (turn := next(turns_of([line], document, None))) or not turn.words:
        raise HualunError(tr("A turn needs some text."))
    check_length(len(turn.text), line.number)
    return turn


def turns_of(lines: Sequence[Line], document: Document, style: Style | None) -> Iterator[Turn | None]:
    """Each line's turn, if it has one. `segmented` says only that spaces mark words; tags are still tags."""
    bodies = [line.body for line in lines if line.body]
    short = not style and len(bodies) <= FEW_LINES
    found = style or style_of(bodies)
    all_tagged = is_tagged_throughout(bodies, found, 2 if style else 1)
    tokens = TokenReader(sampled_items(bodies) if short or found != "raw" else ())

    def turn_of(line: Line) -> Turn:
        if short and not is_tagged_line(line.body, document.known_pos):
            return _with_pauses(line.body, tokens, document.known_pos)
        if found == "raw" and not short:
            return raw_turn(reveal(line.body).strip())
        items = line.body.split()
        check_length(len(items), line.number)
        if short or all_tagged or ("/" in line.body and mostly_tagged(items, 2)):
            turn = _tagged_turn(items, tokens, line)
        else:
            turn = spell_out(_among_untagged(item, tokens, document.known_pos) for item in items)
        if found == "tagged" and len(items) == 1 and turn.text == reveal(line.body):
            return raw_turn(turn.text)  # with neither a tag nor a space, nothing confirms it as one word
        return turn

    for line in tracked(lines):
        turn = None
        if line.body:
            with document.line():
                read = turn_of(line)
                if reveal(line.body) != line.body:  # only an escape can put a space into a tag
                    check_tags((tag for word in read.words for tag in (word.pos, word.sem)), line.number)
                turn = read._replace(speaker=line.speaker)
        yield turn


def utterances(lines: Sequence[Line], document: Document) -> Iterator[Turn | None]:
    """Reads texts from cells and tiers, where a backslash is text. English prose has no confirmed words."""
    style = document.options.style
    bodies = [line.body for line in lines]
    if not style and style_of(bodies) == "segmented":
        items = sampled_items(bodies)
        style = "raw" if sum(bool(HAN.search(item)) for item in items) * 2 < len(items) else None
    return turns_of(lines, document, style)


def _with_pauses(body: str, tokens: TokenReader, known_pos: Collection[str]) -> Turn:
    """Reads a line whose spaces confirm no words. Any word in it that plainly has a tag keeps that."""
    pieces: list[Token] = []
    raw_start = 0

    def add_raw(end: int) -> None:
        if text := reveal(body[raw_start:end]).strip():
            pieces.append(Token(text, status=Status.SUGGESTED))

    for match in re.finditer(r"\S+", body) if "/" in body else ():
        token = _among_untagged(match[0], tokens, known_pos)
        if token.pos and is_plainly_tagged(match[0], tokens, known_pos):
            add_raw(match.start())
            pieces.append(token)
            raw_start = match.end()
    add_raw(len(body))
    return spell_out(pieces)


def _among_untagged(item: str, tokens: TokenReader, known_pos: Collection[str]) -> Token:
    """明天/t has a tag. km/h, 1/2 and 和/或 are words, and so is 元/kg where kg is known to be no tag."""
    if "/" in item and has_tag(item) and "://" not in item:
        token = tokens[item]
        unknown_pos = known_pos and token.pos and token.pos not in known_pos
        if token.sem or not (LATIN.search(token.form) or unknown_pos):
            return token
    return Token(trimmed(reveal(item)))


def _tagged_turn(items: list[str], tokens: TokenReader, line: Line) -> Turn:
    """Reads tagged words, with any line id and groups in People's Daily style."""
    number = ""
    if len(items) > 1 and is_line_id(tokens[items[0]].form):
        number, items = tokens[items[0]].form, items[1:]
    phrases: tuple[Phrase, ...] = ()
    if "]" in line.body or "[" in line.body:
        items, phrases = _ungrouped(items, line.number)
    if "/ " in " ".join(items) + " ":
        for item in items:
            if len(item) > 1 and item.endswith("/") and item != "//":
                problem = tr("{word} has a slash but no tag; write _ for a missing one", word=reveal(item))
                raise InputError(problem, line.number)
    turn = spell_out(map(tokens.__getitem__, items))
    if phrases and len(turn.words) < len(items):
        raise InputError(tr("a space cannot be a word of a line that has groups"), line.number)
    return turn._replace(number=number, phrases=phrases) if number or phrases else turn


def _ungrouped(items: Sequence[str], line: int) -> tuple[list[str], tuple[Phrase, ...]]:
    """Takes groups such as `[项目/n 小组/n]nt` off the items. Gives the bare items, and the groups."""
    bare = list(items)
    phrases: list[Phrase] = []
    opened: list[int] = []
    for index, item in [(index, item) for index, item in enumerate(items) if "[" in item or "]" in item]:
        while _opens_group(item):
            if len(opened) == MAX_DEPTH:
                raise InputError(tr("groups are nested over {limit} deep", limit=MAX_DEPTH), line)
            opened.append(index)
            item = item[1:]
        labels: list[str] = []
        while len(labels) < len(opened) and (end := _GROUP_END.fullmatch(item)):
            labels.append(end["label"])
            item = end["item"]
        phrases += [Phrase(opened.pop(), index + 1, label) for label in reversed(labels)]
        bare[index] = item
    if opened:
        raise InputError(tr("the [ before {word} is never closed", word=reveal(bare[opened[0]])), line)
    phrases.reverse()  # of two groups round the same words, the outer closed last
    return bare, tuple(sorted(phrases, key=lambda phrase: (phrase.start, -phrase.end)))


def _opens_group(item: str) -> bool:
    """`[项目/n` does, but the words `[/w` and `[笑]/y` do not."""
    bracket = item.startswith("[") and item != "[" and not item.startswith("[/")
    return bracket and ("]" not in item or bool(_GROUP_END.match(item)))
