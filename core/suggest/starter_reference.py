"""The starter as a reference: its dialogs and lexicon, and a list of common words that they lack."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial

from hualun.core import presets
from hualun.core.corpus import Corpus, Tree
from hualun.core.learning.layers.examples import LayerExamples, in_dialogs
from hualun.core.lexicon import Lexicon, Sense
from hualun.core.suggest.reference import Reference
from hualun.core.suggest.typed_style import as_typed
from hualun.core.tags import TagPair, TagSets
from hualun.core.turns import Status, Token, Turn, spell_out

_CONTEXT = 6
"""At most so many words stand on each side of a listed word in its made-up example."""
_REPEATED_CLASSES = ("agree", "not")


@cache
def reference() -> Reference:
    """The starter's lexicon and counts, without models."""
    ready_made = [*presets.tags("meeting"), *presets.layer_tags("meeting")]
    tags = TagSets(tag._replace(id=n) for n, tag in enumerate(ready_made, 1))
    senses = [*presets.starter_senses(), *presets.vocabulary()]
    lexicon = Lexicon(tags, (sense._replace(id=n) for n, sense in enumerate(senses, 1)))
    counts = Counter(
        (form, *word.pair) for t in _turns() for form, word in zip(t.forms, t.words, strict=True)
    )
    return Reference("", lexicon, {sense.id: counts[sense.key] for sense in lexicon.by_id.values()})


def corpus() -> Corpus:
    """What its models learn from: the dialogs, an example for each word of the list, and repeats."""
    rng = random.Random(0)
    turns = [*_turns(), *_examples(presets.vocabulary(), rng), *_repeats(rng)]
    rng.shuffle(turns)
    return Corpus.of(turns, reference().lexicon.tags.pair)


def treebank() -> Corpus:
    tags = reference().lexicon.tags
    turns = [turn for dialog in presets.annotated_dialogs() for turn in dialog.turns if turn.complete]
    trees = [Tree.of(t.phrases, len(t.words), tags.clauses, partial(tags.id, "phrase")) for t in turns]
    return replace(Corpus.of(turns, tags.pair), trees=trees)


def layer_examples() -> list[LayerExamples]:
    """Every other dialog is rewritten as people type, so that the models know both ways of writing."""
    tags, turns = reference().lexicon.tags, []
    for index, dialog in enumerate(presets.annotated_dialogs()):
        turns += in_dialogs(list(map(as_typed, dialog.turns)) if index % 2 else dialog.turns)
    return [LayerExamples.of(definition, tags, turns) for definition in tags.layers.values()]


@cache
def _turns() -> list[Turn]:
    return [turn for dialog in presets.starter_dialogs() for turn in dialog.turns]


def _repeats(rng: random.Random) -> Iterator[Turn]:
    """Says the answer that opens a turn several times, as in 对对对, which the dialogs seldom do."""
    for turn in _turns():
        if (first := turn.words[0]).sem in _REPEATED_CLASSES:
            said = [Token(turn.form(0), first.pos, first.sem, Status.CONFIRMED)] * rng.randint(2, 4)
            yield spell_out([*said, *map(Token, turn.forms[1 : rng.randint(1, _CONTEXT)])])


def _examples(senses: Sequence[Sense], rng: random.Random) -> Iterator[Turn]:
    """Puts each word in the place of one with the same tags, which teaches what new words look like."""
    places: defaultdict[TagPair, defaultdict[str, list[tuple[Turn, int]]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for turn in _turns():
        for index, word in enumerate(turn.words):
            places[word.pair][turn.form(index)].append((turn, index))
    for sense in senses:
        # A word is drawn first and then a use of it, since new words stand where rare ones do.
        turn, index = rng.choice(rng.choice(list(places[sense.pair].values())))
        around = [Token(form) for form in turn.forms]
        example = Token(sense.form, sense.pos, sense.sem, Status.CONFIRMED)
        yield spell_out([*around[:index][-_CONTEXT:], example, *around[index + 1 :][:_CONTEXT]])
