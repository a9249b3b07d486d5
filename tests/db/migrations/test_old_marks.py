from hualun.db import Project
from tests.db.old_files import unpack
from tests.db.sample import tamper

# 吗 becomes a question mark wherever it has no sense.
PUNCTUATE = """
UPDATE turn SET text = replace(text, '吗', '？')
  WHERE id IN (SELECT turn FROM word WHERE form = '吗' AND sense IS NULL);
UPDATE word SET form = '？' WHERE form = '吗' AND sense IS NULL;
"""


def test_the_untagged_marks_of_an_old_project_are_no_words(tmp_path):
    with Project(unpack("project", tmp_path / "plain.hualun")) as plain:
        words = plain.counts.words
    tamper(path := unpack("project", tmp_path / "old.hualun"), PUNCTUATE)
    with Project(path) as project:
        assert (project.counts.words, project.counts.punctuation) == (words - 1, 1)
        assert project.check() == []
