import numpy as np
import pytest
from builders import corpus_of

from wordkin.model.evaluation.gold import Gold
from wordkin.model.evaluation.parses import score_parses
from wordkin.store.errors import WordkinError


def gold_of(links):
    corpus = corpus_of([["the", "big", "tree", "fell", "down", "."]], links)
    return Gold(corpus, ["X"], np.zeros(6, int), punctuation=np.arange(6) == 5)


def test_links_to_punctuation_are_left_out():
    gold = gold_of([[(0, 2), (1, 2), (2, 3), (3, 4), (3, 5)]])
    assert score_parses(gold, np.array([[0, 1], [0, 2], [2, 4], [3, 4], [3, 5]])) == (50, 75)


def test_a_file_without_trees_is_refused():
    with pytest.raises(WordkinError, match="no trees"):
        score_parses(gold_of(None), np.array([[0, 1]]))
