"""Finds the next place at which a layer wants work."""

from collections.abc import Iterable, Iterator

from hualun.core import layers
from hualun.core.tags import LayerDefinition
from hualun.core.turns import Place, Turn
from hualun.gui.pages.annotate.grid import Grid


def open_places(
    grid: Grid, layer: LayerDefinition, onwards: Iterable[list[Turn]], doubtful: bool, backwards: bool
) -> Iterator[tuple[int, Place] | None]:
    """Each unconfirmed or only each doubtful place, with its dialog, and None after each batch of turns."""
    step = -1 if backwards else 1
    if layer.kind == "word" and grid.ids:
        turn = grid.current.turn
        later = [word for word in _open_words(grid, turn, layer) if (word - grid.word) * step > 0]
        yield from ((turn.dialog, Place(turn.id, word)) for word in later[::step])
    for turns in onwards:
        if layer.kind == "word":
            for turn in turns:
                words = _open_words(grid, turn, layer)
                yield from ((turn.dialog, Place(turn.id, word)) for word in words[::step])
        elif unchecked := [turn for turn in turns if not layers.is_checked(turn, layer.name)]:
            for turn, shown in zip(unchecked, grid.shown_layers(unchecked), strict=True):
                if not doubtful or any(each.needs_a_look for each in shown if each.definition == layer):
                    yield turn.dialog, Place(turn.id)
        yield None


def _open_words(grid: Grid, turn: Turn, layer: LayerDefinition) -> list[int]:
    done = {each.start for each in turn.annotations if each.layer == layer.name and each.confirmed}
    is_bare = grid.project.lexicon.token_rules.is_bare
    return [n for n, word in enumerate(turn.words) if word.start not in done and not is_bare(turn, n)]
