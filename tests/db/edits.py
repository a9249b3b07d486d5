"""Every kind of edit, with its arguments drawn by chance. Many of them are refused."""

from pathlib import Path
from tempfile import TemporaryDirectory

from hualun.core.editing import tree_edits
from hualun.core.errors import HualunError
from hualun.core.lexicon import Sense
from hualun.core.tags import LAYERS, Tag
from hualun.core.turns import Phrase, Place

FORMS = ["我", "明天", "行", "吗", "𠮷", "后天", "OK", "=1+1"]
POS, SEM, LABELS = ["r", "t", "v", "a", "N"], ["", "date", "go", "agree", "new"], ["np", "vp", "dj"]


def one_of(random, items):
    if not (items := list(items)):
        raise HualunError("there is none")
    return random.choice(items)


def any_turn(project, random):
    return project.turns.get(one_of(random, project.turns.ids()))


def any_place(project, random):
    turn = any_turn(project, random)
    return Place(turn.id, random.randrange(len(turn.words)))


def _places(project, random):
    return [any_place(project, random) for _ in range(random.randint(1, 4))]


def any_dialog(project, random):
    return one_of(random, project.dialogs.titles())


def _sense(project, random):
    return one_of(random, sorted(project.lexicon.by_id.values(), key=lambda sense: sense.id))


def _two_senses(project, random):
    entries = sorted(sorted(s.id for s in e.values()) for e in project.lexicon.entries.values() if len(e) > 1)
    return random.sample(one_of(random, entries), 2)


def _tag(project, random):
    return one_of(random, project.tags.by_id.values())


def _pair(random):
    return random.choice(POS), random.choice(SEM)


def _line(random):
    words = random.choices(FORMS, k=random.randint(2, 4))
    return "A: " + " ".join("/".join(filter(None, (word, _pair(random)[0], "go"))) for word in words)


def retype(project, random):
    turn = any_turn(project, random)
    start, end = sorted(random.choices(range(len(turn.text) + 1), k=2))
    project.turns.set_text(turn.id, turn.text[:start] + random.choice(["", " ", *FORMS]) + turn.text[end:])


def insert(project, random):
    dialog = any_dialog(project, random)
    project.turns.insert(dialog, random.choice([None, *project.turns.ids(dialog)]), _line(random))


def import_(project, random):
    with TemporaryDirectory() as folder:
        text, table = Path(folder, "new.txt"), Path(folder, "new.csv")
        text.write_text(f"# new\n{_line(random)}\n{_line(random)}", "utf-8")
        table.write_text(f"word,pos,sem,gloss\n{random.choice(FORMS)},{','.join(_pair(random))},new", "utf-8")
        project.import_file(random.choice([text, text, table]), unchecked=random.random() < 0.5)


def wrap(project, random):
    turn = any_turn(project, random)
    start, end = sorted(random.sample(range(len(turn.words) + 1), 2))
    project.trees.set(turn.id, tree_edits.wrap(turn.phrases, Phrase(start, end, random.choice(LABELS)))[0])


def unwrap(project, random):
    turn = any_turn(project, random)
    project.trees.set(turn.id, tree_edits.unwrap(turn.phrases, one_of(random, range(len(turn.phrases)))))


def merge_tags(project, random):
    tag = _tag(project, random)
    project.tagsets.merge(tag.id, one_of(random, project.tags.of(tag.layer)).id)


def complete(project, random):
    turn = one_of(random, project.turns.ids(having="draft") + project.turns.ids(having="complete"))
    project.trees.set_complete(turn, random.random() < 0.7)


EDITS = [
    *(retype, insert, import_, wrap, wrap, unwrap, merge_tags, complete),
    lambda p, r: p.words.confirm(_places(p, r), *_pair(r)),
    lambda p, r: p.words.tag({place: _pair(r) for place in _places(p, r)}),
    lambda p, r: p.words.tag(p.words.suggested([any_turn(p, r).id])),
    lambda p, r: p.words.unconfirm(_places(p, r)),
    lambda p, r: p.words.set_note(any_place(p, r), r.choice(["", "听不清"])),
    lambda p, r: p.words.set_flag(any_place(p, r), r.random() < 0.7),
    lambda p, r: p.words.split(any_place(p, r), r.randint(1, 2)),
    lambda p, r: p.words.merge(any_place(p, r), r.randint(2, 3)),
    lambda p, r: p.words.move_boundary(any_place(p, r), r.choice([-1, 1])),
    lambda p, r: p.turns.set_speaker(any_turn(p, r).id, r.choice("ABC")),
    lambda p, r: p.turns.set_note(any_turn(p, r).id, r.choice(["", "重听"])),
    lambda p, r: p.turns.set_flag(any_turn(p, r).id, r.random() < 0.7),
    lambda p, r: p.turns.delete(any_turn(p, r).id),
    lambda p, r: p.turns.split(any_place(p, r)),
    lambda p, r: p.turns.merge(any_turn(p, r).id),
    lambda p, r: p.dialogs.new("typed", r.choice(["", "A: 我明天行吗", _line(r)])),
    lambda p, r: p.dialogs.rename(any_dialog(p, r), r.choice("甲乙")),
    lambda p, r: p.dialogs.delete(any_dialog(p, r)),
    lambda p, r: p.senses.add(Sense(r.choice(FORMS), *_pair(r))),
    lambda p, r: p.senses.edit(_sense(p, r)._replace(pos=r.choice(POS), gloss=r.choice("xy"))),
    lambda p, r: p.senses.merge(*_two_senses(p, r)),
    lambda p, r: p.senses.delete(*_two_senses(p, r)),
    lambda p, r: p.senses.delete(_sense(p, r).id),
    lambda p, r: p.senses.delete_entry(_sense(p, r).form),
    lambda p, r: p.senses.respell(_sense(p, r).form, r.choice(FORMS)),
    lambda p, r: p.tagsets.add(Tag(r.choice(list(LAYERS)), r.choice(POS + LABELS))),
    lambda p, r: p.tagsets.edit(_tag(p, r)._replace(name=r.choice([*POS, "TIME", "go"]))),
    lambda p, r: p.tagsets.edit(_tag(p, r)._replace(english="described", clause=r.random() < 0.5)),
    lambda p, r: p.tagsets.delete(_tag(p, r).id),
]
