from collections import Counter
from itertools import pairwise
from math import log

import numpy as np
import pytest
from builders import corpus_of
from hypothesis import given
from hypothesis import strategies as st

from wordkin.model.induction.bigrams import ONCE, count_bigrams
from wordkin.model.induction.evidence import gather_evidence
from wordkin.model.induction.exchange import SMOOTHING
from wordkin.model.induction.partition import Partition

WORDS = ["a", "the", "cat", "cats", "Rex", "sat", "42", "re-sat"]
texts = st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=9), min_size=1, max_size=30)


def ignore(share):
    pass


def bigram_likelihood(corpus, classes, size):
    """The class-bigram log-likelihood, counted afresh from the sentences."""
    pairs = Counter()
    for first, last in pairwise(corpus.sentence_starts):
        pairs.update(pairwise([-1, *corpus.tokens[first:last], -1]))
    with_edge = [*classes, size]
    table = np.zeros((size + 1, size + 1))
    for (left, right), count in pairs.items():
        table[with_edge[left], with_edge[right]] += round(ONCE * count**0.75)

    def total(counts):
        return (counts * np.log(counts) - counts).sum()

    margins = np.concatenate([table.sum(axis=0), table.sum(axis=1)])
    return total(table + SMOOTHING / (size + 2)) - total(margins + SMOOTHING)


def trait_likelihood(traits, classes, word, k):
    """The weighted log-probability of the word's class and traits, given the other words."""
    others = [traits.ids[w] for w in range(len(classes)) if classes[w] == k and w != word]
    own = traits.ids[word]

    def having(rows, column):
        return sum(row[column] == own[column] for row in rows)

    result = traits.weights[word, 0] * log(len(others) + 1)
    for column in range(1, len(own)):
        parent, strength = traits.parents[column], traits.strengths[column]
        share = having(traits.ids, column) / having(traits.ids, parent)
        chance = (having(others, column) + strength * share) / (having(others, parent) + strength)
        result += traits.weights[word, column] * log(chance)
    return result


@given(texts, st.integers(1, 4), st.integers(0, 99))
def test_gains_are_those_of_the_brute_force_likelihood(sentences, size, seed):
    corpus = corpus_of(sentences)
    evidence = gather_evidence(corpus)
    classes = np.random.default_rng(seed).integers(size, size=len(corpus.words))
    gains, _ = Partition(evidence, classes, size).describe(np.arange(len(classes)))
    for word, scale in enumerate(evidence.context_weights):
        expected = np.zeros(size)
        for k in range(size):
            moved = classes.copy()
            moved[word] = k
            expected[k] = scale * bigram_likelihood(corpus, moved, size)
            expected[k] += trait_likelihood(evidence.traits, classes, word, k)
        slack = 0.02 * scale * ONCE * corpus.counts[word] + 0.002
        assert gains[word] - gains[word, 0] == pytest.approx(expected - expected[0], abs=slack)


@given(texts, st.integers(1, 4))
def test_counts_kept_through_moves_equal_counts_made_afresh(sentences, size):
    corpus = corpus_of(sentences)
    evidence, words = gather_evidence(corpus), np.arange(len(corpus.words))
    partition = Partition(evidence, np.where(words < 5, words % size, -1), size)
    partition.improve(words, 3, ignore)
    assert set(partition.classes) >= set(words[:size])
    assert partition.classes.max() < size
    fresh = Partition(evidence, partition.classes, size)
    assert np.array_equal(partition.class_contexts, fresh.class_contexts)
    assert np.array_equal(partition.describe(words)[0], fresh.describe(words)[0])


def test_a_word_moves_to_its_best_class_unless_barred():
    nouns = ["cat", "dog", "cow"]
    corpus = corpus_of([[article, noun] for article in ("a", "the") for noun in nouns] * 5)
    assert corpus.words == ["a", "the", "cat", "cow", "dog"]
    for barred, expected in ([], 1), ([4], 0):
        partition = Partition(gather_evidence(corpus), np.array([0, 0, 1, 1, 0]), 2)
        partition.bar(np.array(barred, int), np.ones(len(barred), int))
        partition.improve(np.array([4]), 1, ignore)
        assert partition.classes.tolist() == [0, 0, 1, 1, expected]


def test_bigrams_are_damped_and_stop_at_sentence_edges():
    bigrams = count_bigrams(corpus_of([["a", "b"]] * 16 + [["a", "a"]]))
    a, b, edge = range(3)
    rows = [
        dict(zip(bigrams.neighbors[first:last], bigrams.weights[first:last], strict=True))
        for first, last in pairwise(bigrams.starts)
    ]
    # 4 · 16^¾ = 32 and 4 · 17^¾ = 33.49.
    assert rows[:4] == [{edge: 33}, {b: 32, edge: 4}, {a: 32}, {edge: 32}]
    assert bigrams.doubled.tolist() == [4, 0, 0]
