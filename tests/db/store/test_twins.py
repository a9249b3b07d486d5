from hualun.core.lexicon import Sense


def test_a_twin_catches_up_and_its_edits_stay_out_of_the_first_until_that_refreshes(blank):
    blank.dialogs.new("一", "行/a 吗/y")
    twin = blank.twin()
    blank.dialogs.new("二", "行/v 吧/y")
    with twin() as second:
        second.senses.add(Sense("行", "n"))
        second.senses.delete_entry("吗")
        assert second.check() == []
    assert [len(blank.lexicon.listed(form)) for form in "行吗"] == [2, 1]
    blank.refresh(ahead=second)
    assert [len(blank.lexicon.listed(form)) for form in "行吗"] == [3, 0]
    assert blank.check() == []
