"""What is suggested for the turn on the Treebank page. It stays as it was read until the user leaves."""

from functools import partial

from hualun.core.editing.tree_edits import Phrases
from hualun.core.suggest.parsing import Proposal, TreeProposer
from hualun.core.suggest.tree_proposals import proposed_chunks
from hualun.core.trees import Span
from hualun.core.turns import Phrase, Turn
from hualun.gui.pages.treebank import draft_proposals
from hualun.gui.session.session import Session

MOST_WORDS_UNASKED = 300
"""A longer turn takes too long to parse in passing, so its tree is proposed on request."""

Proposals = dict[Phrases, Proposal]
"""For each tree that was stored, the proposal that it stands for. Undo finds its way back by this."""


class HeldTree:
    """One turn's suggested POS tags, the chunker's cuts and the parser's proposals.

    A proposal is not stored until it is taken or edited. Then all of it becomes the draft, and
    `draft_proposals` keeps which of the draft's brackets are the parser's.
    """

    def __init__(self, session: Session, turn: Turn, proposals: Proposals) -> None:
        """`proposals` is what an earlier visit to the turn left, and is added to."""
        self.turn, self._project, self._proposals = turn, session.project, proposals
        self._encoding, self._chores = session.encoding, session.chores
        self._lacks_vectors = False
        """Whether the parser had to read the turn before the encoder had."""
        self._blind = bool(self._project.settings.get("blind", False))
        self._suggested = [""] * len(turn.words)
        self.chunks: list[Span] = []
        self._proposer: TreeProposer | None = None
        if self._blind:
            proposals.clear()
            return
        if not all(word.confirmed for word in turn.words):
            self._suggested = [pair.pos for pair in session.suggestions.suggester.best([turn])[0]]
        if chunker := self._project.models.chunker():
            self.chunks = proposed_chunks(turn, chunker)
        if not turn.phrases:
            proposals.clear()
            if len(turn.words) <= MOST_WORDS_UNASKED and self.proposer:
                proposals[()] = self.proposer.propose(self._project.tags)

    def show(self, turn: Turn) -> None:
        """Takes the turn as it is stored now, and keeps the note on its draft in step."""
        self.turn = turn
        if self._blind:
            return
        if turn.phrases not in self._proposals and (noted := draft_proposals.load(self._project, turn)):
            self._remember(noted)
        self._chores.do(
            partial(draft_proposals.save, self._project, turn, self.proposal), even_on_closing=True
        )

    def fits(self, turn: Turn) -> bool:
        """Whether it still holds for this turn: the words are the same, and so are the names of its tags."""
        tags, untaken = self._project.tags, None if turn.phrases else self._proposals.get(())
        return (
            (turn.id, turn.forms) == (self.turn.id, self.turn.forms)
            and self._blind == bool(self._project.settings.get("blind", False))
            and all(tags.find("pos", name) for name in set(self._suggested) if name)
            and all(tags.find("phrase", phrase.label) for phrase in (untaken.phrases if untaken else ()))
        )

    @property
    def pos(self) -> list[str]:
        words = zip(self.turn.words, self._suggested, strict=True)
        return [word.pos if word.confirmed else suggested for word, suggested in words]

    @property
    def proposal(self) -> Proposal | None:
        return None if self.turn.complete else self._proposals.get(self.turn.phrases)

    @property
    def shown(self) -> Turn:
        """The turn with the tree that shows."""
        return self.turn._replace(phrases=self.proposal.phrases) if self.proposal else self.turn

    @property
    def proposer(self) -> TreeProposer | None:
        """The first one that there is stays. None without a parser, and in blind mode."""
        if not self._proposer and not self._blind and (parser := self._project.parser()):
            self._lacks_vectors = not self._is_encoded()
            self._proposer = parser.proposers([self.turn], [self.pos])[0]
        return self._proposer

    def use_vectors(self) -> bool:
        """Replaces an untouched proposal that was made without the turn's vectors, once they are there."""
        before = None if self.turn.phrases else self.proposal
        if not (before and self._lacks_vectors and self._is_encoded()):
            return False
        self._proposer = None
        if self.proposer:
            self._proposals[()] = self.proposer.propose(self._project.tags).with_changes_since(before)
        return True

    def edited(self, phrases: Phrases, touched: Phrase | None) -> Phrases:
        """The tree to store after an edit of the one that shows."""
        if not (before := self.proposal) or not self.proposer:
            return phrases
        return self._remember(self.proposer.revise(self._project.tags, before, phrases, touched))

    def filled_in(self) -> Phrases | None:
        """The tree to store when the parser is asked for the rest of it, or None if there is no parser."""
        if self.proposal and self.proposal.phrases:
            return self._remember(self.proposal)
        if not self.proposer:
            return None
        proposal = self.proposer.propose(self._project.tags, self.turn.phrases)
        added = frozenset(proposal.chances if self.turn.phrases else ())
        return self._remember(proposal._replace(added=added))

    def dismiss(self) -> None:
        """Proposes nothing for the empty tree, so that the user can start from nothing."""
        self._proposals.pop((), None)

    def _is_encoded(self) -> bool:
        return self._encoding.has(["".join(self.turn.forms)])

    def _remember(self, proposal: Proposal) -> Phrases:
        self._proposals[proposal.phrases] = proposal
        return proposal.phrases
