"""The reviewer's decisions, in the form that clustering takes them."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Constraints:
    """What draft classes must keep to."""

    # The approved categories, as disjoint lists of word ids. Each stays whole in one class,
    # and they get different classes as far as the number of classes allows.
    together: list[list[int]] = field(default_factory=list)
    # (word id, index into `together`): the word must not be in that category's class.
    apart: list[tuple[int, int]] = field(default_factory=list)
