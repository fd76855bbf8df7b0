"""Random decisions, undos and reopenings, against a reference that replays everything."""

import shutil
import sqlite3
from contextlib import closing

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from wordkin.model import Workbench
from wordkin.model.categories import log

WORDS = list("abcdefgh")
words = st.sampled_from(WORDS)
picks = st.integers(0, 99)


class Replay:
    """Categories as sets of words, by id."""

    def __init__(self, edits):
        self.members, self.united = {}, {}
        for name, *arguments in edits:
            getattr(self, name)(*arguments)

    def of(self, key):
        return (
            self.of(self.united[key]) if key in self.united else self.members.setdefault(key, set())
        )

    def place(self, key, placed):
        newcomers = set(placed) - self.of(key)
        for members in self.members.values():
            members -= newcomers
        self.of(key).update(placed)

    def also(self, key, word):
        self.of(key).add(word)

    def remove(self, key, word):
        self.of(key).discard(word)

    def dissolve(self, key):
        self.of(key).clear()

    def unite(self, key, into):
        if self.of(key) is not self.of(into):
            while key in self.united:
                key = self.united[key]
            self.of(into).update(self.members.pop(key))
            self.united[key] = into

    def answered(self, key, kept, offered):
        self.place(key, kept)
        self.of(key).difference_update(set(offered) - set(kept))

    def nothing(self):
        pass


class Decisions(RuleBasedStateMachine):
    def __init__(self, original):
        super().__init__()
        self.path = shutil.copy(original, original.with_name("random.db"))
        self.bench = Workbench.open(self.path)
        self.edits, self.done, self.redoable = {}, [], []

    def teardown(self):
        self.bench.close()

    def note(self, action, *edit):
        self.edits[action.number] = edit
        self.done.append(action.number)
        self.redoable.clear()

    def pick(self, number):
        categories = self.bench.categories()
        return categories[number % len(categories)]

    def home(self, word):
        return self.bench.category(self.bench.word(word).categories[0]).id

    @rule(pair=st.sets(words, min_size=2, max_size=3))
    def merge(self, pair):
        if len({name for word in pair for name in self.bench.word(word).categories}) <= 1:
            self.note(self.bench.merge(pair, confirm=True), "place", self.home(min(pair)), pair)

    @rule(approves=st.booleans(), untick=picks)
    def answer(self, approves, untick):
        for proposal in self.bench.proposals(limit=1, kind="group" if untick % 2 else "additions"):
            kept = [word for place, word in enumerate(proposal.words) if place != untick % 5]
            if approves and kept:
                action = self.bench.approve(proposal, without=set(proposal.words) - set(kept))
                self.note(action, "answered", self.home(kept[0]), kept, proposal.words)
            elif proposal.category:
                self.note(
                    self.bench.reject(proposal),
                    "answered",
                    proposal.category.id,
                    [],
                    proposal.words,
                )
            else:
                self.note(self.bench.reject(proposal), "nothing")

    @precondition(lambda self: self.bench.categories())
    @rule(word=words, number=picks, also=st.booleans())
    def add_or_remove(self, word, number, also):
        category = self.pick(number)
        if word in category.words:
            self.note(self.bench.remove([word], category), "remove", category.id, word)
        else:
            edit = ("also", category.id, word) if also else ("place", category.id, [word])
            self.note(self.bench.add([word], category, also, confirm=True), *edit)

    @precondition(lambda self: self.bench.categories())
    @rule(first=picks, second=picks)
    def unite_or_dissolve(self, first, second):
        source, target = self.pick(first), self.pick(second)
        if source == target:
            self.note(self.bench.dissolve(source), "dissolve", source.id)
        else:
            self.note(self.bench.unite(source, target, confirm=True), "unite", source.id, target.id)

    @precondition(lambda self: self.done)
    @rule(number=st.none() | picks)
    def undo(self, number):
        target = self.done[-1 if number is None else number % len(self.done)]
        assert self.bench.undo(None if number is None else target).number == target
        self.done.remove(target)
        self.redoable.append(target)

    @precondition(lambda self: self.redoable)
    @rule()
    def redo(self):
        self.done.append(self.redoable.pop())
        assert self.bench.redo().number == self.done[-1]

    @rule()
    def reopen(self):
        self.bench.close()
        self.bench = Workbench.open(self.path)

    @invariant()
    def agrees_with_the_reference_and_with_sql(self):
        replay = Replay(self.edits[number] for number in sorted(self.done))
        expected = sorted(sorted(members) for members in replay.members.values() if members)
        categories = self.bench.categories()
        assert sorted(sorted(category.words) for category in categories) == expected
        with closing(sqlite3.connect(self.path)) as connection:
            rows = set(connection.execute("SELECT category, word FROM dictionary"))
        assert rows == {(category.name, word) for category in categories for word in category.words}
        assert {a.number for a in self.bench.history() if not a.undone} == set(self.done)


def test_random_decisions(make_project, monkeypatch):
    monkeypatch.setattr(log, "_SNAPSHOT_EVERY", 4)
    original = make_project("a b c d\ne f g h\na f c h\ne b g d", format="tokenized")
    run_state_machine_as_test(
        lambda: Decisions(original), settings=settings(max_examples=25, stateful_step_count=40)
    )
