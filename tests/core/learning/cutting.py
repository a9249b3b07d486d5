from dataclasses import replace
from functools import cache
from importlib.resources import files
from itertools import pairwise

from hualun.core.corpus import Corpus
from hualun.core.formats.document import Document
from hualun.core.formats.files import read_text
from hualun.core.learning import jobs
from hualun.core.learning.contract import finish
from hualun.core.tags import CLAUSE_LABELS

SENTENCES = """
30 [dj [np 病人/n 的/u 妻子/n] [ap 伤心/a 得/u 很/d]]
74 [zj [pp [pp 从/p 北京/n] [pp 到/p 那里/r]] ，/w [vp 大约/d [vp 有/v [mp 二/m 百/m 多/m 公里/q]]] 。/w]
"""


def corpus_of(text):
    read_text(text, document := Document())
    turns, ids = [turn for dialog in document.dialogs for turn in dialog.turns], {"": 0}
    return Corpus.of(turns, lambda pos, _: (ids.setdefault(pos, 100 + len(ids)), 0), CLAUSE_LABELS)


@cache
def starter(name):
    return corpus_of((files("hualun.resources.starter") / name).read_text("utf-8"))


def listing_of(corpus):
    words = zip(corpus.form.tolist(), corpus.pos.tolist(), strict=True)
    return {corpus.forms[form]: ((pos, 0),) for form, pos in words if pos}


def train(job, family, corpus, listing=None, **changes):
    trainer = jobs.trainer(job, family)
    listing = listing_of(corpus) if listing is None else listing
    return finish(trainer.train(corpus, listing, replace(trainer.defaults, **changes)))


def pieces(model, text, listing=None):
    return [text[start:end] for start, end in pairwise([0, *model.cut([text], listing or {})[0]])]
