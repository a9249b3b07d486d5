from hualun.core.learning.characters.dictionary import simplify


def test_a_character_of_both_scripts_is_simplified_by_its_word():
    assert simplify("著名的乾隆看著乾淨的著作，效果显著") == "著名的乾隆看着干净的著作，效果显著"
