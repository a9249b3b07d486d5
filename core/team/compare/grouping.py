"""Finds the same dialog in several files: by its id, or else by its text."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from statistics import median

from hualun.core.progress import tracked
from hualun.core.team.compare.diffing import matching_blocks
from hualun.core.team.differences import letters, letters_of
from hualun.core.turns import Dialog, Turn

_MAX_HOLDERS = 20
"""Text that more dialogs hold, such as 嗯, tells nothing about which dialog it is in."""
_NGRAM = 5
DialogFingerprint = Callable[[Sequence[Turn]], Counter[str]]


@dataclass(eq=False)
class Copies:
    """The copies of one dialog. A file has several where it divides the text more finely than another."""

    dialogs: dict[int, list[Dialog]]
    """By the index of the file."""

    @property
    def reference_file(self) -> int:
        """The file that divides the text least."""
        return min(self.dialogs, key=lambda file: len(self.dialogs[file]))

    @property
    def reference(self) -> Dialog:
        """The copy that stands for all, with its title and recording."""
        return max(self.dialogs[self.reference_file], key=lambda dialog: len(dialog.turns))

    @property
    def turns(self) -> list[Turn]:
        """Those of the file that has the most."""
        return max((turns_in(dialogs) for dialogs in self.dialogs.values()), key=len)

    def in_reading_order(self, dialogs: Sequence[Dialog]) -> list[Dialog]:
        """Sorts one file's parts by where the reference has them."""
        if len(dialogs) < 2:
            return list(dialogs)
        turns = self.reference.turns
        counts = _turn_texts(turns)
        positions = {text: n for n, turn in enumerate(turns) if counts[text := letters(turn.text)] == 1}

        def position(dialog: Dialog) -> float:
            found = [positions[text] for text in _turn_texts(dialog.turns) if text in positions]
            return median(found) if found else len(turns)

        return sorted(dialogs, key=position)


def turns_in(dialogs: Sequence[Dialog]) -> list[Turn]:
    return [turn for dialog in dialogs for turn in dialog.turns]


def group_copies(files: Mapping[int, Sequence[Dialog]]) -> list[Copies]:
    """Takes the dialogs of each file, by its index."""
    groups: list[Copies] = []
    for file, dialogs in tracked(files.items()):
        found = find_copies(dialogs, groups)
        absorbed: dict[Copies, Copies] = {}
        for dialog in dialogs:
            if dialog.id not in found:
                groups.append(Copies({file: [dialog]}))
                continue
            home, *others = dict.fromkeys(_survivor(group, absorbed) for group in found[dialog.id])
            for other in others:
                absorbed[other] = home
                for holder, parts in other.dialogs.items():
                    home.dialogs.setdefault(holder, []).extend(parts)
            home.dialogs.setdefault(file, []).append(dialog)
        groups = [group for group in groups if group not in absorbed]
    return groups


def _survivor(group: Copies, absorbed: Mapping[Copies, Copies]) -> Copies:
    while group in absorbed:
        group = absorbed[group]
    return group


def find_copies(dialogs: Sequence[Dialog], groups: Sequence[Copies]) -> dict[int, list[Copies]]:
    """The groups that each of one file's dialogs is a copy of, by its id. Cheaper evidence is tried first."""
    by_id = {dialog.id: group for group in groups for parts in group.dialogs.values() for dialog in parts}
    found = {dialog.id: [by_id[dialog.id]] for dialog in dialogs if dialog.id in by_id}

    def unmatched() -> tuple[list[Dialog], list[Copies]]:
        taken = {group for homes in found.values() for group in homes}
        return [d for d in dialogs if d.id not in found], [group for group in groups if group not in taken]

    for features in (_whole_text, _turn_texts, _ngrams):
        found |= _match_by_text(*unmatched(), features)
    return found | _match_by_title(*unmatched())


def _whole_text(turns: Sequence[Turn]) -> Counter[str]:
    return Counter([letters_of(turns)])


def _turn_texts(turns: Sequence[Turn]) -> Counter[str]:
    return Counter(letters(turn.text) for turn in turns)


def _ngrams(turns: Sequence[Turn]) -> Counter[str]:
    text = letters_of(turns)
    return Counter(text[at : at + _NGRAM] for at in range(len(text) - _NGRAM + 1))


def _weight(features: Mapping[str, int]) -> int:
    return sum(len(text) * count for text, count in features.items())


def _match_by_text(
    dialogs: Sequence[Dialog], groups: Sequence[Copies], features: DialogFingerprint
) -> dict[int, list[Copies]]:
    """A dialog is a copy of a group if they share more than half of the shorter one's text."""
    if not (dialogs and groups):
        return {}
    holders: defaultdict[str, dict[Copies, int]] = defaultdict(dict)
    sizes, titles = {}, {group: group.reference.title for group in groups}
    for group in groups:
        held = features(group.turns)
        sizes[group] = _weight(held)
        for text, count in held.items():
            holders[text][group] = count
    unclaimed, found = dict(sizes), defaultdict(list)
    for dialog in dialogs:
        own, shared = features(dialog.turns), Counter[Copies]()
        telling = {text: n for text, n in own.items() if len(holders.get(text, ())) <= _MAX_HOLDERS} or own
        for text, count in telling.items():
            for group, there in holders.get(text, {}).items():
                shared[group] += len(text) * min(count, there)
        room = _weight(telling)
        likely = [group for group, weight in shared.items() if 2 * weight > min(room, sizes[group])]
        for group in sorted(likely, key=lambda g: (-shared[g], titles[g] != dialog.title, sizes[g])):
            if 2 * min(room, unclaimed[group]) > shared[group]:
                found[dialog.id].append(group)
                room -= shared[group]
                unclaimed[group] -= shared[group]
    return found


def _match_by_title(dialogs: Sequence[Dialog], groups: Sequence[Copies]) -> dict[int, list[Copies]]:
    """For dialogs so short that a few edits leave no run in common. The last two need not share a title."""
    by_title, found = {group.reference.title: group for group in groups}, {}
    for dialog in dialogs:
        group = groups[0] if len(dialogs) == len(groups) == 1 else by_title.get(dialog.title)
        if group:
            ours, theirs = letters_of(dialog.turns), letters_of(group.turns)
            shared = sum(block.size for block in matching_blocks(ours, theirs, _NGRAM))
            if 2 * shared > max(len(ours), len(theirs)):
                found[dialog.id] = [group]
                del by_title[group.reference.title]
    return found
