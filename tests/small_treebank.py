"""A treebank of a tiny grammar, which a parser learns in a fraction of a second."""

from dataclasses import replace
from itertools import product

from hualun.core.learning.contract import finish

SUBJECTS = ("我/r", "[np-SBJ 我们/r 小组/n]", "[np-SBJ 老/a 王/n]")
PREDICATES = ("来/v", "[vp 开/v [np 短/a 会/n]]", "[vp 去/v 北京/n]", "[vp [pp 在/p 北京/n] [vp 开/v 会/n]]")
TREES = "\n".join(
    f"[zj [dj {subject} {time}{predicate}] 。/w]"
    for subject, time, predicate in product(SUBJECTS, ("", "[tp [np 明天/t]] "), PREDICATES)
)


def train_parser(project, family="default"):
    settings = replace(project.models.settings("trees", family), hidden=16, epochs=30, rate=0.02)
    project.models.set_settings("trees", family, settings)
    return finish(project.models.train("trees", family))
