"""Compares what several annotators have confirmed."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import asdict
from itertools import combinations
from typing import Any, NamedTuple

from hualun.core.errors import HualunError
from hualun.core.i18n import mark, tr
from hualun.core.lexicon import Lexicon
from hualun.core.progress import stage, tracked
from hualun.core.tags import TagPair
from hualun.core.team.clusters import clusters
from hualun.core.team.compare.agreement import Overlap, Score, cohen, fleiss
from hualun.core.team.compare.aligning import align_copies, link_turns
from hualun.core.team.compare.collation import Collation, Dispute
from hualun.core.team.compare.grouping import Copies, find_copies, group_copies, turns_in
from hualun.core.team.compare.layers import (
    LayerAgreement,
    field_opinions,
    opinions,
    shared_layers,
)
from hualun.core.team.compare.settling import ProjectTurns
from hualun.core.team.compare.transcripts import Transcript, tagged_words
from hualun.core.team.compare.versions import UNCONFIRMED, layer_version_of, translated, version_of
from hualun.core.team.differences import (
    Difference,
    Passage,
    Site,
    Version,
    field_text,
    key_of,
    letters_of,
)
from hualun.core.trees import Span
from hualun.core.turns import Dialog, Place, Turn

MEASURES = {"pos": mark("POS"), "sem": mark("Semantic class"), "sense": mark("Sense")}
_TagRow = tuple[TagPair | None, ...]
"""Each annotator's POS and class for one word, or None if they have not confirmed it."""


class AnnotatorFile(NamedTuple):
    """One annotator's file."""

    name: str
    lexicon: Lexicon
    dialogs: list[Dialog]
    path: str = ""


class Pair(NamedTuple):
    """The agreement of two annotators, who are given by the indices of their files."""

    first: int
    second: int
    scores: dict[str, Score]
    """With Cohen's κ, for each of MEASURES."""
    words: Overlap
    brackets: Overlap
    layers: dict[str, Score]
    """For each of the project's own layers, but those of spans. Only labels have a κ."""
    spans: dict[str, Overlap]
    """For each span layer."""


class _Counterpart(NamedTuple):
    """What the open project has for a passage."""

    turns: Sequence[Turn] = ()
    exclusive: bool = False
    """Whether those turns stand for this passage alone."""
    near: Place | None = None
    """The place to show if it has no turns."""


class Comparison:
    """The agreement figures and the disagreements of two or more annotators."""

    def __init__(self, files: Sequence[AnnotatorFile], project: Sequence[Dialog] = ()) -> None:
        """`project` is where disagreements will be settled."""
        self.files, self.names = files, [file.name for file in files]
        self._indices = indices = range(len(files))
        self.order = sorted(indices, key=lambda file: (files[file].path, files[file].name))
        """The indices of the files in the order that breaks ties, whatever order they were given in."""
        with stage(0, 0.1):
            groups = group_copies({file: files[file].dialogs for file in self.order})
        with stage(0.1, 0.2):
            self.aligned = {copies: align_copies(copies) for copies in tracked(groups)}
        """The passages of each dialog."""
        self.turns = 0
        """How many at least two files share. Turns that one has merged count as one."""
        self.left_out = [0 for _ in indices]
        """For each file, the turns of the dialogs, or parts of dialogs, that no other has."""
        self.disagreements: list[Difference] = []
        self._tag_rows: Counter[_TagRow] = Counter()
        self.pairs = [Pair(a, b, {}, Overlap(), Overlap(), {}, {}) for a, b in combinations(indices, 2)]
        self.layers = shared_layers([files[file].lexicon.tags for file in self.order])
        """Those of the projects' own layers that are compared."""
        self._layer_agreement = LayerAgreement(self.layers, indices)
        with stage(0.2, 1):
            self._compare_all(project)
        if not self.turns:
            raise HualunError(tr("These files have no turn in common."))
        for pair in self.pairs:
            pair.layers.update(self._layer_agreement.scores((pair.first, pair.second)))
            pair.spans.update(self._layer_agreement.overlaps((pair.first, pair.second)))
            for name in MEASURES:
                pair.scores[name] = cohen(_ratings(self._tag_rows, (pair.first, pair.second), name))
        self.scores = {name: fleiss(_ratings(self._tag_rows, indices, name)) for name in MEASURES}
        """With Fleiss' κ, over the words that all have confirmed."""
        self.layer_scores = self._layer_agreement.scores()

    def as_json(self) -> dict[str, Any]:
        pairs = [
            {
                "annotators": [self.names[pair.first], self.names[pair.second]],
                **{name: score._asdict() for name, score in pair.scores.items()},
                "words": {**asdict(pair.words), "f1": pair.words.f1},
                "brackets": {**asdict(pair.brackets), "f1": pair.brackets.f1},
                "layers": {name: score._asdict() for name, score in pair.layers.items()}
                | {name: {**asdict(overlap), "f1": overlap.f1} for name, overlap in pair.spans.items()},
            }
            for pair in self.pairs
        ]
        return {
            "annotators": self.names,
            "turns": self.turns,
            "left_out": self.left_out,
            "cohen": pairs,
            "fleiss": {name: score._asdict() for name, score in self.scores.items()},
            "fleiss_layers": {name: score._asdict() for name, score in self.layer_scores.items()},
        }

    def _compare_all(self, project: Sequence[Dialog]) -> None:
        found, own = find_copies(project, list(self.aligned)), defaultdict[Copies, list[Dialog]](list)
        for dialog in project:
            for copies in found.get(dialog.id, ()):
                own[copies].append(dialog)
        work = []
        for copies, passages in self.aligned.items():
            dialogs, title = copies.in_reading_order(own[copies]), copies.reference.title
            ids = tuple(dialog.id for dialog in dialogs)
            self._compare_fields(copies, Site(passages, 0, (0, 0), ids), turns_in(dialogs))
            for position, counterpart in enumerate(_counterparts(passages, turns_in(dialogs))):
                work.append((Site(passages, position, (0, 0), ids), title, counterpart))
        for site, title, counterpart in tracked(work):
            self._compare(site, title, counterpart)

    def _compare(self, site: Site, title: str, own: _Counterpart) -> None:
        passage = site.passages[site.position]
        if len(passage) < 2:
            for file, turns in passage.items():
                self.left_out[file] += len(turns)
            return
        collation = Collation(passage)
        if len(collation.transcripts) > 1:
            self.turns += min(len(each.turns) for each in collation.transcripts.values())
            self._count(collation)
        named = list(enumerate(self.names))
        disputes = [
            (dispute, "", [version_of(collation, dispute, *each) for each in named])
            for dispute in collation.disputes()
        ]
        for found in opinions(collation, self.layers):
            self._layer_agreement.add(found)
            if not found.agreed:
                dispute = Dispute("layer", found.slot.span, list(found.values))
                versions = [layer_version_of(collation, dispute, found, *each) for each in named]
                disputes.append((dispute, found.slot.layer, versions))
        for dispute, layer, versions in disputes:
            texts = sorted({version.text for version in versions})
            key = key_of(_lasting_id(passage, own), dispute.kind, dispute.span, texts)
            place = place_in(own.turns, collation, dispute.span) if own.turns else own.near
            own_site = site._replace(columns=dispute.span, layer=layer) if site.dialogs else None
            shown = tuple(map(translated, versions))
            self.disagreements.append(Difference(key, dispute.kind, shown, title, place, own_site))

    def _compare_fields(self, copies: Copies, site: Site, own: Sequence[Turn]) -> None:
        for found in field_opinions(copies.dialogs, self.layers):
            self._layer_agreement.add_field(found)
            if len(set(found.values())) == 1:
                continue
            versions = tuple(
                Version(name, field_text(found[file]), field=found[file])
                if file in found
                else Version(name, tr(UNCONFIRMED), offered=False)
                for file, name in enumerate(self.names)
            )
            key = key_of(copies.reference.id, "field", sorted(set(map(field_text, found.values()))))
            place, own_site = Place(own[0].id) if own else None, site if site.dialogs else None
            self.disagreements.append(
                Difference(key, "field", versions, copies.reference.title, place, own_site)
            )

    def _count(self, collation: Collation) -> None:
        transcripts = collation.transcripts
        for span in {span for transcript in transcripts.values() for span in transcript.words}:
            words = tagged_words(transcripts, span)
            spellings = [words]
            if collation.retyped:
                columns = {file: tuple(transcripts[file].columns_in(span)) for file in words}
                spellings = [
                    {f: words[f] for f in words if columns[f] == own} for own in set(columns.values())
                ]
            for same in spellings:
                if len(same) > 1:
                    row = tuple(same[f].pair if f in same else None for f in self._indices)
                    self._tag_rows[row] += 1
        trees = collation.trees()
        for pair in self.pairs:
            if pair.first in transcripts and pair.second in transcripts:
                _count_words(pair.words, transcripts[pair.first], transcripts[pair.second], collation.retyped)
            if pair.first in trees and pair.second in trees:
                first, second = Counter(trees[pair.first]), Counter(trees[pair.second])
                pair.brackets.add(first.total(), second.total(), (first & second).total())


def place_in(turns: Sequence[Turn], collation: Collation, columns: Span) -> Place:
    """The first word of the open project's turns in these columns of a passage."""
    own = Transcript(turns)
    as_given = not collation.retyped and letters_of(turns) == collation.letters
    offsets = columns if as_given else ProjectTurns(turns, collation).offsets(columns)
    word = min(own.word_range(offsets).start, len(own.all_words) - 1)
    index = own.turn_index(word)
    return Place(turns[index].id, word - own.first_words[index])


def _counterparts(passages: Sequence[Passage], turns: Sequence[Turn]) -> list[_Counterpart]:
    if not turns:
        return [_Counterpart()] * len(passages)
    return [
        _Counterpart(
            [turns[n] for n in link.turns],
            len(link.passages) == 1,
            Place(turns[max(link.turns.start - 1, 0)].id),
        )
        for link in link_turns(passages, turns)
        for _ in link.passages
    ]


def _lasting_id(passage: Passage, own: _Counterpart) -> int:
    """A turn's id for a disagreement's key: the project's own, unless settling may replace that turn."""
    if own.exclusive and all(len(turns) == 1 for turns in (own.turns, *passage.values())):
        return own.turns[0].id
    return min(turn.id for turns in passage.values() for turn in turns)


def _count_words(overlap: Overlap, first: Transcript, second: Transcript, retyped: bool) -> None:
    """Counts the words in each run of text that both have, and in which both confirmed every boundary."""
    if not retyped and first.words.keys() == second.words.keys():
        overlap.add(len(first.words), len(first.words), len(first.words))
        return
    for span, single in clusters([*first.words, *second.words]):
        ours, theirs = first.fully_confirmed_words(span), second.fully_confirmed_words(span)
        if ours and theirs and first.columns_in(span) == second.columns_in(span):
            overlap.add(ours, theirs, int(single))


def _ratings(
    words: Mapping[_TagRow, int], files: Sequence[int], measure: str
) -> dict[tuple[Hashable, ...], int]:
    """A word counts if all these annotators gave it this kind of tag; for senses, the same kinds."""
    ratings: defaultdict[tuple[Hashable, ...], int] = defaultdict(int)
    for row, count in words.items():
        if len(given := [tags for file in files if (tags := row[file])]) < len(files):
            continue
        if measure == "sense":
            if len({(bool(pos), bool(sem)) for pos, sem in given}) == 1:
                ratings[tuple(given)] += count
        elif all(names := tuple(sem if measure == "sem" else pos for pos, sem in given)):
            ratings[names] += count
    return ratings
