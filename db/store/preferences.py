"""Which settings are the project's and which, on a server, each person's own."""

from hualun.core.learning.jobs import FAMILIES

_OF_THE_PROJECT = {"compared", "family", "handout", "reference", "starter"}
_OF_A_JOB = {*FAMILIES, "attempt", "keeps default"}
"""What follows a job's name in the settings of its models."""


def is_preference(name: str) -> bool:
    """Whether the setting is personal, as all are that the project itself does not act on."""
    return name not in _OF_THE_PROJECT and name.partition(" ")[2] not in _OF_A_JOB
