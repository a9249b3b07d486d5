from concurrent.futures import ThreadPoolExecutor

import pytest

from hualun.core.errors import HualunError
from hualun.core.progress import watching
from hualun.core.search import conditions, labelled
from hualun.core.search.hits import count_hits, sorted_hits
from hualun.core.turns import Dialog, Place, Status, Token, spell_out


def matches(project, query):
    return [hit.match for hit in project.search.find(query)]


def add(project, *turns, status=Status.SEGMENTED):
    lines = [spell_out(Token(form, status=status) for form in forms) for forms in turns]
    return project.turns.ids(project.dialogs.add([Dialog("more", lines)])[0])


def test_offsets_count_code_points(empty):
    empty.dialogs.new("raw", "𠮷先生明天来")
    [hit] = empty.search.find("明天")
    assert (hit.start, hit.end, hit.left, hit.match, hit.right) == (3, 5, "𠮷先生", "明天", "来")


@pytest.mark.parametrize("text", ["明天", "明", "天下", "们明天下午见"])
def test_any_substring_of_unsegmented_text_is_found(empty, text):
    empty.dialogs.new("raw", "我们明天下午见面")
    assert matches(empty, text) == [text]


@pytest.mark.parametrize("form", ["<noise>", "=1+1", "_", "%", "1/2", "a\tb", "a\u2028b", "(", "'s", "a,b"])
def test_odd_words_are_plain_text(empty, form):
    add(empty, ["我", form, "去"])
    [hit] = empty.search.find(form)
    assert (hit.match, hit.word, hit.targeted) == (form, 1, True)
    assert matches(empty, f'[word=="{form}"]') == [form]


def test_a_backslash_makes_anything_plain_text(empty):
    add(empty, ["[", "“", "好", "”", "\\"])
    assert matches(empty, "\\[") == matches(empty, r'"\["') == ["["]
    assert matches(empty, "\\“好”") == matches(empty, '"“" [] "”"') == ["“好”"]
    assert matches(empty, "\\\\") == matches(empty, r'"\\"') == ["\\"]


def test_a_space_is_optional_only_between_chinese_words(empty):
    add(empty, ["明天", "下午"], ["明天", " ", "下午"], ["a", "b"], ["ab"])
    assert matches(empty, "明天 下午") == ["明天下午", "明天 下午"]
    assert matches(empty, "a b") == ["a b"]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ('[word="行" & pos="a"] []{0,2} [sem="time"]', ["行行我下午"]),
        ('"行"', ["行"] * 4),
        ('".*行"', ["行", "行", "行", "银行", "行"]),
        ('"行"+', ["行", "行行", "行"]),
        ('[word="行" & pos!="a"]', ["行"]),
        ('[word="行|去" & !(pos="a" | sem="ask")]', ["去", "行"]),
        ('("明天" "下午" | "我") []', ["明天下午行", "我下午"]),
        ('"ok"', []),
        ('"ok"%c', ["OK"]),
        ('"?"%l', ["?"]),
        (r'"\p{Latin}+"', ["OK"]),
        ('"吗" "行"', []),
        ("<s> []", ["喂", "行", "那"]),
        ('[tag="y|n"] </s>', ["吗", "银行"]),
        ('[pos="t" & speaker="B"]', ["下午"]),
        ('[pos="t"]+ within <turn speaker="A" dialog="约.*"/>', ["明天下午"]),
        ("【word＝“行”　＆　pos！＝‘v’】｛2｝", ["行行"]),
        ("（「我」｜「你」）【】？", ["我下午", "你先"]),
    ],
)
def test_cql(project, query, expected):
    assert matches(project, query) == expected


@pytest.mark.parametrize(
    ("query", "targets"),
    [
        ('[pos="r"] [] "去"', ["去"]),
        ('[pos="r"] @[] "去"', ["下午"]),
        ('[pos="r"] [pos="d"]', ["你"]),
        ('@[pos="a"] []{0,2} "下午"', ["行", "行"]),
        ('@"明天"? "下午"', ["明天", None, None]),
        ("行", ["行", "行", "行", None, "行"]),
        ("下午去", [None]),
    ],
)
def test_targets(project, query, targets):
    assert [hit.form if hit.targeted else None for hit in project.search.find(query)] == targets


def test_phrases(empty):
    empty.dialogs.new("trees", "[dj [np [np 病人/n 的/u] 妻子/n] [vp 看/v [np 书/n]]]")
    assert matches(empty, '[pos="n"] within np') == ["病人", "妻子", "书"]
    assert matches(empty, '[pos="n"] []* within <np/>') == ["病人的妻子", "书"]
    assert matches(empty, "<np/>") == ["病人的妻子", "病人的", "书"]
    assert matches(empty, '<"np|vp"> [pos="v"] []* </"np|vp">') == ["看书"]
    assert matches(empty, '"妻子" "看" within "np|vp"') == []


def test_state_flag_note_and_annotator(project):
    [guessed] = add(project, ["明天", "行"], status=Status.SUGGESTED)
    project.dialogs.add([Dialog("other program", [spell_out([Token("行", "q", "", Status.UNCHECKED)])])])
    assert project.words.suggested([guessed])[Place(guessed, 0)] == ("t", "date")
    assert len(project.search.find('[word="明天" & pos="t"]')) == 1
    assert matches(project, '[pos=""]') == matches(project, '[state="unsegmented"]') == ["明天", "行"]
    assert [hit.pos for hit in project.search.find('[state="unchecked" & pos="q"]')] == ["q"]
    project.words.confirm([Place(guessed, 1)], "a")
    project.words.set_flag(Place(guessed, 0), True)
    project.words.set_note(Place(guessed, 0), "ask\nagain")
    assert matches(project, '[annotator="amy"]') == ["行"]
    assert matches(project, '[flag="yes"]') == matches(project, '[note=".*again"]') == ["明天"]
    project.turns.set_flag(guessed, True)
    assert matches(project, '[flag="yes"]') == ["明天", "行"]


@pytest.mark.parametrize("query", ["行", '"行"', '[word="行+"]'])
def test_hits_come_in_reading_order_not_in_order_of_entry(project, query):
    [dialog] = project.dialogs.titles()
    first = project.turns.insert(dialog, None, "C: 行/a/agree")
    turns = [hit.turn for hit in project.search.find(query)]
    assert turns[0] == first
    assert list(dict.fromkeys(turns)) == project.turns.ids()


def test_an_empty_project_has_no_hits(empty):
    assert matches(empty, "行") == matches(empty, "[]") == matches(empty, "<s/>") == []


def test_a_search_on_a_thread_sees_the_project_as_it_was(empty):
    turns = add(empty, *[["行", "不", "行"]] * 1500)
    batches = empty.search.batches('"不"')
    with ThreadPoolExecutor(1) as thread:
        first = thread.submit(next, batches).result()
        empty.turns.delete(turns[-1])
        rest = thread.submit(list, batches).result()
    assert 50 <= len(first) < 1500
    assert [hit.turn for batch in (first, *rest) for hit in batch] == turns


def test_a_search_without_hits_can_be_cancelled(empty):
    add(empty, *[["行", "不", "行"]] * 1500)

    def cancel(done):
        if done:
            raise InterruptedError

    with watching(cancel), pytest.raises(InterruptedError):
        empty.search.find('[pos="n.*"]')


def test_a_runaway_regular_expression_is_stopped(empty):
    add(empty, ["a" * 60])
    with pytest.raises(HualunError, match="too long"):
        empty.search.find('"(a|aa)+(?!a)[^a]"')


def test_matching_has_a_budget(empty, monkeypatch):
    add(empty, ["行"] * 5000)
    assert [len(text) for text in matches(empty, '(([]*)* "行")+')] == [5000]
    monkeypatch.setattr(conditions, "SECONDS_A_BATCH", 0)
    with pytest.raises(HualunError, match="too long"):
        empty.search.find('("行" "行")+')


def test_sorting_and_counting(project):
    hits = project.search.find('"行"')
    assert [hit.left[-1:] for hit in sorted_hits(hits, "left")] == ["", "先", "午", "行"]
    assert [hit.right[:1] for hit in sorted_hits(hits, "right")] == ["O", "吗", "我", "行"]
    assert [hit.pos for hit in sorted_hits(hits[::-1], "hit")] == ["a", "a", "a", "v"]
    assert count_hits(hits, "tag") == [("a/agree", 3), ("v/go", 1)]
    assert count_hits(hits, "speaker") == [("A", 2), ("B", 2)]
    assert count_hits(project.search.find("行"), "word") == [("行", 4), ("银行", 1)]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ('"看" []* "了"', ["看看书了", "看了"]),
        ('(?standard) "看" []* "了"', ["看看书了", "看了"]),
        ('(?traditional) "看" []* "了"', ["看看书了", "看书了", "看了"]),
        ('(?shortest) "看" []* "了"', ["看书了", "看了"]),
        ('(?longest) "看" []* "了"', ["看看书了你也看了"]),
        ('@"看" []* "了"', ["看看书了", "看书了", "看了"]),
        ('"看"+', ["看看", "看"]),
        ('(?standard) "看"+', ["看", "看", "看"]),
        ("a:[] b:[] :: a.word=b.word", ["看看"]),
        ("1:[] 2:[] & 1.word=2.word", ["看看"]),
        ("1：【】2：【】＆1.word＝2.word", ["看看"]),
        ('a:"看" []+ b:[] :: a.word=b.word;', ["看看书了你也看"]),
        ('a:"看" b:[] :: a.word!=b.word & !(b.word="书") within s', ["看了"]),
        ('"看" b:[] :: match.word=b.word | b.word="了"', ["看看", "看了"]),
        ('a:"也"? "看" :: a.word!="你"', ["也看"]),
        ('(meet "看" "了" 1 2)', ["看", "看"]),
        ('MU(meet [] (union "书" "你") -1 0)', ["了", "也"]),
        ('(meet "书" "书" s)', []),
        ('(meet "书" "也" s)', ["书"]),
    ],
)
def test_strategies_labels_and_meet(empty, query, expected):
    add(empty, list("看看书了你也看了"), ["了"])
    assert matches(empty, query) == expected


def test_labels_compare_words_whatever_their_tags(project):
    add(project, ["行", "不", "行"])
    project.words.confirm([Place(project.turns.ids()[-1])], "v")
    assert matches(project, 'a:[] "不" b:[] :: a.word=b.word') == ["行不行"]
    assert matches(project, "a:[] b:[] :: a.pos=b.pos & a.word!=b.word & a.sem!=b.sem") == ["明天下午"]


def test_too_many_ways_are_refused(empty, monkeypatch):
    add(empty, ["行"] * 100)
    monkeypatch.setattr(labelled, "MOST_PLACES", 10_000)
    with pytest.raises(HualunError, match="too many ways"):
        empty.search.find("a:[] []* b:[] :: a.word=b.word")


@pytest.mark.parametrize("text", ["10:30", "A: 好", "<noise>", "(笑)", "a=b", "meet", "他说“好”", "(?)"])
def test_text_that_only_looks_a_little_like_cql_is_text(empty, text):
    add(empty, ["我", text])
    assert matches(empty, text) == [text]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("我们", ["我們", "我们"]),
        ("我們", ["我們", "我们"]),
        ("ＯＫ?", ["ＯＫ？", "OK?"]),
        ("们后来发现这个", ["們後來發現這個"]),
        ("看着", ["看著"]),
        ("幺", []),
        ('"我们"', ["我们"]),
        ('"我们"%v', ["我們", "我们"]),
        ('"我們|后."%v', ["我們", "後來", "我们"]),
        ('".们"%v', ["我們", "我们"]),
        ('"ok"%cv "？"%v', ["ＯＫ？", "OK?"]),
    ],
)
def test_scripts_and_widths_are_alike(project, query, expected):
    project.dialogs.delete_many(list(project.dialogs.titles()))
    add(project, ["𠮷", "我們", "後來", "發現", "這個", "ＯＫ", "？", "看著"], ["什么", "我们", "OK", "?"])
    assert matches(project, query) == expected


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("干", ["乾淨", "幹活", "干涉", "干净"]),
        ("乾", ["乾淨", "乾隆", "干净"]),
        ("幹", ["幹活"]),
        ("着", ["看著"]),
        ("後", ["后天"]),
        ("髮", ["头发"]),
    ],
)
def test_a_character_finds_only_its_own_spellings(empty, query, expected):
    texts = "乾淨 乾隆 幹活 干涉 干净 著名 显著 看著 皇后 后天 头发 发现 發現"
    add(empty, *([text] for text in texts.split()))
    assert [hit.text for hit in empty.search.find(query)] == expected


def test_an_untagged_word_neither_has_a_tag_nor_differs_from_one(empty):
    empty.dialogs.new("一", "A: 我/r 明天/_ 后天/_ ，/_ 书/n")
    assert matches(empty, '[pos!="n"]') == matches(empty, '[!(pos="n")]') == ["我", "，"]
    assert matches(empty, '[sem!="time"]') == ["我", "，", "书"]
    assert matches(empty, '[pos!="n" | pos=""]') == ["我", "明天", "后天", "，"]
    assert matches(empty, "a:[] b:[] :: a.pos=b.pos | a.pos!=b.pos") == ["，书"]


def test_a_variant_has_its_own_offsets_and_can_be_left_out(empty):
    add(empty, ["𠮷", "我們"], ["我们"])
    hit = empty.search.find("我们")[0]
    assert (hit.start, hit.end, hit.word, hit.targeted) == (1, 3, 1, True)
    assert [hit.match for hit in empty.search.find("我们", exact=True)] == ["我们"]


def test_hits_know_their_turns_number(project):
    add(project, ["好"], ["行"])
    hits = project.search.find('"行"')
    assert [hit.number for hit in hits] == [1, 2, 2, 3, 2]
    project.turns.insert(hits[0].dialog, None, "C: 好")
    assert [hit.number for hit in project.search.current(hits)] == [2, 3, 3, 4, 2]


@pytest.fixture
def layered(project):
    layers, (one, two, three), [dialog] = project.layers, project.turns.ids(), project.dialogs.titles()
    kinds = {
        "act": "label",
        "english": "text",
        "time": "span",
        "gloss": "word",
        "场合": "dialog",
        "sex": "speaker",
    }
    for name, kind in kinds.items():
        layers.add(name, kind)
    layers.set(one, "act", "suggest")
    layers.set(two, "act", "accept")
    layers.set(two, "english", "Fine, I go to the bank")
    layers.add_span(one, "time", 1, 5, "when", "2027-01-03")
    layers.add_span(one, "time", 3, 4, "hour")
    layers.add_span(two, "time", 3, 5, "hour")
    layers.set_spans(three, "time", [])
    layers.set_word(Place(two, 5), "gloss", "bank")
    layers.set_field(dialog, "场合", "phone")
    layers.set_field(dialog, "sex", "f", speaker="B")
    project.turns.set_note(three, "unclear")
    add(project, ["行"])
    return project


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ('[act="suggest" & pos="t"]', ["明天", "下午"]),
        ('<s> [act=""]', ["那", "行"]),
        ('<turn act="accept" previous.act="suggest"/>', ["行行我下午去银行"]),
        ('<s> [previous.speaker=""]', ["喂", "行"]),
        ('"银行" within <turn english=".*bank"/>', ["银行"]),
        ("<time/>", ["明天下午", "下午", "下午"]),
        ('"明天" within <time/>', ["明天"]),
        ('"行" within time', []),
        ('<time label="hour"/>', ["下午", "下午"]),
        ('[] within <time value="2027.*"/>', ["明天", "下午"]),
        ("[] </time>", ["下午", "下午"]),
        ('[time="when" & time="hour"]', ["下午"]),
        ('[pos="t" & time!="when"]', ["下午"]),
        ('[] [gloss="bank"]', ["去银行"]),
        ('[word="行" & sex="f"]', ["行", "行"]),
        ('[word="行" & 场合!="phone"]', []),
        ('<s> [act!="suggest"]', ["行"]),
        ('<s> [act.state="confirmed"]', ["喂", "行"]),
        ('[gloss.state="confirmed"]', ["银行"]),
        ('"你" within <turn note="unclear"/>', ["你"]),
        ('<s> [turn_note="un.*"]', ["那"]),
        ('[mark="punctuation"]', ["?"]),
        ('a:"行" [] :: a.act="suggest"', ["行吗"]),
    ],
)
def test_layers(layered, query, expected):
    assert matches(layered, query) == expected
