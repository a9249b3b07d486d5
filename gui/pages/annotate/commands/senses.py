"""Commands that choose and confirm senses."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from functools import partial

from hualun.core.errors import HualunError
from hualun.core.i18n import count_of, tr
from hualun.core.suggest.layer_suggestions import LayerSuggestion
from hualun.core.suggest.suggester import Option
from hualun.core.tags import Layer, TagPair, pair_name
from hualun.core.turns import Place, Turn
from hualun.db import Project
from hualun.gui.pages.annotate.commands.moving import MoveCommands
from hualun.gui.pages.annotate.grid import Grid
from hualun.gui.pages.annotate.layers.editors import confirm_as_shown
from hualun.gui.pages.annotate.suggestions.shown_layers import ShownLayer
from hualun.gui.pages.annotate.tag_board import MOST_TAGS, TagBoard
from hualun.gui.pages.annotate.turn_layout import TurnLayout
from hualun.gui.session.commands import command
from hualun.gui.widgets.change_preview import example, with_example
from hualun.gui.widgets.picker import Choice, Question, menu
from hualun.gui.widgets.tag_questions import sense_question


def _suggest_layers(
    project: Project, on_screen: Mapping[int, dict[Layer, LayerSuggestion]], turns: Sequence[Turn]
) -> list[dict[Layer, LayerSuggestion]]:
    """A turn that is on screen keeps the suggestions that were read."""
    fresh = project.labeller.suggest(turns)
    return [on_screen.get(turn.id, found) for turn, found in zip(turns, fresh, strict=True)]


class SenseCommands:
    """The commands of the Senses menu."""

    def __init__(self, grid: Grid, moving: MoveCommands, options: Callable[[], Sequence[Option]]) -> None:
        self._grid, self._moving, self._options = grid, moving, options
        self._session, self._project = grid.session, grid.project
        grid.typed.connect(lambda text: self._session.attempt(partial(self._take_key, text)))

    @command("Confirm the word", "Return", hint="confirm", needs="annotator")
    def confirm_word(self) -> None:
        grid = self._grid
        if grid.current.shown[grid.word].waiting:
            if not (tags := self._accepted_tags(grid.current, grid.word)):
                self.choose()
                return
            self._project.words.confirm([grid.here], *tags)
        self._moving.after_word()

    @command("Confirm the turn", "Ctrl+Return", ".", hint="turn", needs="annotator")
    def confirm_turn(self) -> None:
        """Takes exactly what is on screen, layers too, and goes to the next turn's first doubtful word."""
        grid, layout = self._grid, self._grid.current
        waiting = [layer for layer in layout.layers if layer.waiting and not self._came_too_early(layer)]
        with self._project.edit(tr("Confirm the turn"), grid.here) if waiting else nullcontext():
            self._project.words.tag(self._accepted(layout))
            for layer in waiting:
                confirm_as_shown(self._project, layout.turn, layer)
        if left := self._project.lexicon.token_rules.unconfirmed(grid.current.turn):
            grid.move_to(grid.row, left[0])
            self._session.say(tr("{count} of this turn still to choose.", count=count_of(len(left), "word")))
        else:
            self._moving.after_turn()

    @command("Confirm the dialog…", "Ctrl+Shift+Return", needs="annotator")
    def confirm_dialog(self) -> None:
        grid, dialog = self._grid, self._grid.current.turn.dialog
        counts = self._project.dialogs.counts(dialog)
        names = [layer.definition.name for layer in grid.current.layers]
        unconfirmed, turns = (
            counts.words - counts.confirmed,
            self._project.layers.count_waiting(dialog, names),
        )
        if not (unconfirmed or turns):
            raise HualunError(tr("Every word of this dialog is confirmed."))
        if grid.blind:
            raise HualunError(
                tr("Suggestions are hidden in blind mode, so they cannot be confirmed in bulk.")
            )
        # Taken now, since learning goes on while the question is open.
        place, on_screen, current = grid.place, grid.on_screen(), self._session.suggestions.suggester

        def confirm(doubtful: bool) -> None:
            shown = {layout.turn.id: self._accepted(layout, doubtful) for layout in on_screen}

            def confirm_in(own: Project) -> None:
                suggester = current.for_project(own.lexicon, own.uses)
                with own.edit(tr("Confirm a dialog"), place):
                    own.words.confirm_dialog(dialog, doubtful, suggester, shown)
                    own.layers.confirm_dialog(dialog, names, partial(_suggest_layers, own, offered), doubtful)

            self._session.tasks.edit(tr("Confirm a dialog"), max(unconfirmed, 10 * turns), confirm_in)

        offered = {
            layout.turn.id: {
                each.definition.name: each.suggestion for each in layout.layers if each.suggestion
            }
            for layout in on_screen
        }
        words = count_of(unconfirmed, "word")
        if turns:
            words = tr("{words} and the layers of {turns}", words=words, turns=count_of(turns, "turn"))
        choices = [
            Choice(tr("Confirm all but the doubtful and new"), partial(confirm, False)),
            Choice(tr("Confirm all {words}", words=words), partial(confirm, True)),
        ]
        self._session.prompts.ask(
            menu(tr("{words} of this dialog, on screen or not, have only a suggestion", words=words), choices)
        )

    @command("Choose a sense by its number", typed="1–9", hint="choose", needs="annotator")
    def choose_by_number(self) -> None:
        self.choose()

    @command("Choose any sense, or add one…", "+", "=", typed="a–z", hint="find a tag", needs="annotator")
    def choose(self, typed: str = "") -> None:
        grid = self._grid
        self._session.prompts.ask(
            self.question()._replace(
                text=typed, select=False, near=grid.cursor_rect(), preselect=not grid.blind
            )
        )

    @command("Choose from all tags…", needs="annotator")
    def open_board(self) -> None:
        grid, tags = self._grid, self._project.tags
        if max(len(tags.of("pos")), len(tags.of("sem"))) > MOST_TAGS and (browse := self.question().browse):
            self._session.prompts.ask(browse()._replace(near=grid.cursor_rect()))
            return
        form, shown = grid.current.forms[grid.word], grid.current.shown[grid.word]
        board = TagBoard(self._session, grid.window(), form, shown.pair, partial(self._confirm, grid.here))
        board.open_near(grid.cursor_rect())

    def question(self) -> Question:
        grid, likely = self._grid, [option.pair for option in self._options()]
        if not grid.blind:
            likely += self._session.suggestions.suggester.likely_pairs
        form = grid.current.forms[grid.word]
        return sense_question(self._project.lexicon, form, likely, partial(self._confirm, grid.here))

    @command("Apply to the word's other unconfirmed uses…", "Ctrl+A", hint="apply to all", needs="annotator")
    def apply_to_others(self) -> None:
        grid, words = self._grid, self._project.words
        form, (pos, sem) = grid.current.forms[grid.word], grid.current.shown[grid.word].pair
        if not (pos or sem):
            raise HualunError(tr("Choose a sense for {form} first.", form=form))
        if not (places := words.unconfirmed(form)):
            raise HualunError(tr("Every use of {form} is confirmed.", form=form))

        def confirm(scope: Sequence[Place]) -> None:
            self._session.tasks.edit(
                tr("Retagging"), len(scope), lambda own: own.words.confirm(scope, pos, sem)
            )

        nearby = set(grid.ids)
        scopes = {
            tr("this dialog"): [place for place in places if place.turn in nearby],
            tr("the project"): places,
        }
        choices = [
            Choice(
                tr("{count} in {name}", count=count_of(len(scope), "unconfirmed use"), name=name),
                partial(confirm, scope),
            )
            for name, scope in scopes.items()
            if scope
        ]
        title = tr("Confirm {form} as {sense}", form=form, sense=pair_name(pos, sem))
        other = next((place for place in places if place != grid.here), None)
        title = with_example(title, example(self._project, other))
        self._session.prompts.ask(menu(title, choices, (340, 0, 0))._replace(near=grid.cursor_rect()))

    @command("Pin the word as an example, or unpin it", "Ctrl+Shift+K", needs="annotator")
    def toggle_pin(self) -> None:
        pinned = self._project.senses.toggle_pin(self._grid.here)
        self._session.say(
            tr("Pinned as an example of its sense.") if pinned else tr("The example is unpinned.")
        )

    @command("Unconfirm the word", "Backspace", "Del", needs="annotator")
    def unconfirm_word(self) -> None:
        self._project.words.unconfirm([self._grid.here])

    @command("Unconfirm the turn", "Ctrl+Backspace", needs="annotator")
    def unconfirm_turn(self) -> None:
        """The values of the shown layers stay, as unchecked ones."""
        turn, shown = self._grid.current.turn, self._grid.current.layers
        with self._project.edit(tr("Unconfirm the turn"), Place(turn.id)):
            self._project.words.unconfirm([Place(turn.id, word) for word in range(len(turn.words))])
            for layer in shown:
                self._project.layers.unconfirm(turn.id, layer.definition.name)

    def take_option(self, index: int) -> None:
        options = self._options()
        if index >= len(options):
            raise HualunError(tr("This word has no sense {n}. Type a tag's name to add one.", n=index + 1))
        self._confirm(self._grid.here, *options[index].pair)

    def _take_key(self, text: str) -> None:
        if text in list("123456789"):
            self.take_option(int(text) - 1)
        else:
            self.choose(text)

    def _confirm(self, place: Place, pos: str, sem: str) -> None:
        def confirm() -> None:
            self._project.words.confirm([place], pos, sem)
            self._moving.after_choice()

        form = self._grid.current.forms[place.word]
        if not self._project.lexicon.token_rules.needs_no_tag(form):
            confirm()
            return
        title = tr("If {mark} gets a tag, every mark of its kind in the project will need one.", mark=form)
        choices = [
            Choice(tr("Leave such marks untagged"), self._moving.after_word),
            Choice(tr("Tag such marks from now on"), confirm),
        ]
        self._session.prompts.ask(menu(title, choices)._replace(near=self._grid.cursor_rect()))

    def _came_too_early(self, layer: ShownLayer) -> bool:
        """Whether the turn shows no spans only because it was entered before the layer's model was ready."""
        if self._grid.blind or layer.values or layer.suggestion:
            return False
        name, turn = layer.definition.name, self._grid.current.turn
        now = self._project.labeller.suggest([turn], [name])[0].get(name)
        return bool(now.spans) if now else self._project.borrowed.awaits("layers")

    def _accepted(self, layout: TurnLayout, doubtful: bool = True) -> dict[Place, TagPair]:
        """The tags that confirming gives each unconfirmed word of a turn."""
        return {
            Place(layout.turn.id, word): tags
            for word in range(len(layout.forms))
            if (tags := self._accepted_tags(layout, word, doubtful))
        }

    def _accepted_tags(self, layout: TurnLayout, word: int, doubtful: bool = True) -> TagPair | None:
        """The tags that show under an unconfirmed word. Blind, those of its only listed sense."""
        shown = layout.shown[word]
        if shown.state == "hidden":
            listed = self._project.lexicon.listed(layout.forms[word])
            return listed[0].pair if len(listed) == 1 else None
        return shown.pair if shown.waiting and (doubtful or shown.state == "suggested") else None
