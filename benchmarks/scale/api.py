"""The API's part of the scale benchmark."""

from itertools import chain, islice

from benchmarks.scale.material import Figures, Material
from benchmarks.support.common import timed
from hualun.core.turns import Place
from hualun.db import Project


def figures(material: Material) -> Figures:
    word, cql = material.queries()
    project, seconds = timed(lambda: Project(material.project))
    yield "open", 1000 * seconds
    tag, statistics, inspector = project.tags.of("pos")[0], project.statistics, project.inspector
    frequent = sorted(project.lexicon.by_id, key=lambda key: -project.uses[key])
    uses = chain.from_iterable(map(project.words.uses, frequent))
    places = list(islice(uses, project.counts.words // 20))
    unseen = project.turns.many(project.turns.ids()[-40:])
    turn, rounds = max(unseen, key=lambda each: len(each.words)), project.review.rounds()

    def explain() -> None:
        answer = inspector.explain(turn, 1)
        inspector.examples(turn, 1, answer.sense.pair)
        inspector.what_if(answer)

    calls = {
        "load the model and suggest for 40 turns": lambda: project.suggester().suggest(unseen),
        "suggest their layers": lambda: project.labeller.suggest(unseen),
        "explain a word": explain,
        "confirm a word": lambda: project.words.confirm([Place(turn.id, 0)], tag.name),
        "word search": lambda: project.search.find(word, 50),
        "CQL search": lambda: project.search.find(cql, 50),
        "search by layers": lambda: project.search.find('[time="date" & act="act3"]', 50),
        "senses by dialog": lambda: statistics.frequencies("sense", by="dialog"),
        "trigrams": lambda: statistics.frequencies(n=3),
        "collocations": lambda: statistics.collocations(word),
        "keywords": lambda: statistics.keywords('speaker="A"'),
        "sequences": statistics.sequences,
        "first suspects": lambda: any(rounds),
        "the rest of the review": lambda: list(rounds),
        "overview": project.review.overview,
        "export": lambda: project.export(material.folder / "out.txt"),
        "backup": project.backups.take,
        "rename a tag": lambda: project.tagsets.edit(tag._replace(name="renamed")),
        "retag 5% of the words": lambda: project.words.confirm(places, "renamed"),
        "undo that": project.undo,
    }
    with project:
        for name, call in calls.items():
            yield name, 1000 * timed(call)[1]
