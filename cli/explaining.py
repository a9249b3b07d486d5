"""The command that says why a word gets its suggestion."""

from typing import TYPE_CHECKING, Any

import click

from hualun.cli import options, output
from hualun.core.errors import HualunError
from hualun.core.tags import TagPair, pair_name
from hualun.core.turns import Turn
from hualun.db import Location, Project

if TYPE_CHECKING:
    from hualun.core.explain.answer import Answer
    from hualun.core.explain.examples import NearExample
    from hualun.core.explain.what_if import Effect, Variation

_CONTEXT = 12
_EFFECTS = 8


@click.command()
@options.project_argument
@click.argument("text", required=False)
@click.option(
    "--turn",
    "turn_id",
    type=click.IntRange(1, 2**63 - 1),
    metavar="ID",
    help="A turn of the project, in place of TEXT.",
)
@click.option("--word", help="The word, or its number from 1. By default, the most doubtful.")
@click.option("--sense", metavar="POS/CLASS", help="By default, the suggestion.")
@click.option("--against", metavar="POS/CLASS", help="By default, the word's own tags or the runner-up.")
@click.option(
    "--if", "changes", multiple=True, metavar="WORD=NEW", help="Try 吗=了, 吗=/y, or 吗= to leave it out."
)
@click.option("--examples", "count", type=click.IntRange(0, 100), default=3, help="How many of each sense.")
@click.option("--retraining", is_flag=True, help="Instead, print what the last retraining changed.")
@options.json_option
def explain(
    project: Location,
    text: str | None,
    turn_id: int | None,
    word: str | None,
    sense: str | None,
    against: str | None,
    changes: tuple[str, ...],
    count: int,
    retraining: bool,
    as_json: bool,
) -> None:
    """Say why a word of TEXT gets one sense and not another. Nothing is changed."""
    if (text is not None) + (turn_id is not None) + retraining != 1:
        raise click.UsageError("Give one of TEXT, --turn and --retraining.")
    source = options.open_project(project)
    if retraining:
        _print_retraining(source, as_json)
        return
    inspector = source.inspector
    turn = source.turns.get(turn_id) if turn_id else inspector.read(text or "")
    index = _word_index(turn, word) if word else _most_doubtful(source, turn)
    answer = inspector.explain(turn, index, _pair(sense), _pair(against))
    pairs = [option.pair for option in (answer.sense, answer.rival) if option]
    examples = [example for pair in pairs for example in inspector.examples(turn, index, pair, count)]
    effects = inspector.what_if(answer, [_variation(turn, change) for change in changes] or None)
    if as_json:
        output.echo_json(_record(answer, examples, effects))
    else:
        _print_answer(answer, examples, effects if changes else effects[:_EFFECTS])


def _pair(text: str | None) -> TagPair | None:
    pos, _, sem = (text or "").partition("/")
    return TagPair(*("" if name == "_" else name for name in (pos, sem))) if text else None


def _word_index(turn: Turn, word: str) -> int:
    forms = turn.forms
    if forms.count(word) == 1:
        return forms.index(word)
    if word.isdecimal() and 1 <= int(word) <= len(forms):
        return int(word) - 1
    numbered = " ".join(f"{n}:{form}" for n, form in enumerate(forms, 1))
    problem = "stands more than once in" if word in forms else "is no word of"
    raise HualunError(f"{word} {problem} the turn. Give its number: {numbered}")


def _most_doubtful(project: Project, turn: Turn) -> int:
    [suggestions] = project.suggester().suggest([turn])
    chances = {n: each.best.probability for n, each in enumerate(suggestions) if each.best}
    return min(chances, key=chances.__getitem__, default=0)


def _variation(turn: Turn, change: str) -> "Variation":
    from hualun.core.explain.what_if import Variation

    word, equals, new = change.partition("=")
    if not equals:
        raise click.UsageError(f"--if takes WORD=NEW, and {change} has no =.")
    form, _, tags = new.partition("/")
    return Variation(_word_index(turn, word), form.strip(), _pair(tags))


def _in_context(turn: Turn, index: int) -> str:
    word = turn.words[index]
    left, right = turn.text[: word.start][-_CONTEXT:], turn.text[word.end :][:_CONTEXT]
    return " ".join(f"{left}[{turn.form(index)}]{right}".split())


def _print_answer(answer: "Answer", examples: list["NearExample"], effects: list["Effect"]) -> None:
    from hualun.core.explain.answer import percent

    click.echo(
        "\n".join(filter(None, (_in_context(answer.turn, answer.word), answer.verdict, answer.main_reason)))
    )
    sense = pair_name(*answer.sense.pair)
    shares = [[answer.title(share), f"{share.value:+.2f}"] for share in answer.shares]
    _print_table(
        ["Why", f"For {sense}"],
        shares and [*shares, ["The difference in score", f"{answer.difference:+.2f}"]],
    )
    _print_table(
        ["Nearest examples", "Confirmed as", "Likeness", "Turn"],
        [
            [
                _in_context(each.turn, each.word),
                pair_name(*each.pair),
                f"{each.likeness:.0%}",
                str(each.turn.id),
            ]
            for each in examples
        ],
    )
    _print_table(
        ["What if", sense, "Suggested"],
        [
            [each.variation.title(answer.turn), percent(each.probability), pair_name(*each.best.pair)]
            for each in effects
        ],
    )


def _print_table(headings: list[str], rows: list[list[str]]) -> None:
    if rows:
        click.echo()
        output.echo_table([headings, *rows])


def _record(answer: "Answer", examples: list["NearExample"], effects: list["Effect"]) -> dict[str, Any]:
    return {
        "words": answer.turn.forms,
        "word": answer.word,
        "sense": pair_name(*answer.sense.pair),
        "rival": answer.rival and pair_name(*answer.rival.pair),
        "probabilities": {pair_name(*option.pair): option.probability for option in answer.options},
        "difference": answer.difference,
        "shares": [share._asdict() for share in answer.shares],
        "word_shares": answer.word_shares,
        "examples": [
            {
                **each.place._asdict(),
                "text": each.turn.text,
                "sense": pair_name(*each.pair),
                "likeness": each.likeness,
                "fit": each.fit,
            }
            for each in examples
        ],
        "what_if": [
            {
                "change": each.variation.title(answer.turn),
                "probability": each.probability,
                "suggested": pair_name(*each.best.pair),
            }
            for each in effects
        ],
    }


def _print_retraining(project: Project, as_json: bool) -> None:
    with output.progress_bar("explain"):
        retraining = project.inspector.last_retraining()
    history, changes = project.inspector.history(), retraining.changes if retraining else []
    if as_json:
        output.echo_json(
            {
                "history": [
                    {"model": run.family, "words": run.size, "scores": run.scores} for run in history
                ],
                "compared": retraining.words if retraining else 0,
                "changes": [
                    {
                        **each.place._asdict(),
                        "text": each.turn.text,
                        "was": pair_name(*each.before),
                        "now": pair_name(*each.after),
                    }
                    for each in changes
                ],
            }
        )
        return
    click.echo(retraining.summary if retraining else "The sense model has not been retrained yet.")
    _print_table(
        ["Word", "Was", "Now", "Turn"],
        [
            [
                _in_context(each.turn, each.word),
                pair_name(*each.before),
                pair_name(*each.after),
                str(each.turn.id),
            ]
            for each in changes
        ],
    )
    _print_table(
        ["Model", "Learnt from", "Held out"], [[run.family, run.amount, run.score_text] for run in history]
    )
