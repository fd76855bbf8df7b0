from math import log2

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordkin.model.evaluation.scores import many_to_one, neighbor_precision, v_measure


def test_many_to_one_gives_each_class_its_commonest_tag():
    assert many_to_one(np.array([0, 0, 0, 2, 2]), np.array([1, 1, 0, 1, 1])) == 80


def test_v_measure_is_the_harmonic_mean_of_homogeneity_and_completeness():
    classes, tags = np.array([0, 0, 0, 1]), np.array([0, 0, 1, 1])
    homogeneity = 1 - 0.75 * (log2(3) - 2 / 3)
    completeness = 1 - 0.5 / (2 - 0.75 * log2(3))
    expected = 200 * homogeneity * completeness / (homogeneity + completeness)
    assert v_measure(classes, tags) == pytest.approx(expected)


def test_classes_that_say_nothing_of_the_tags_have_v_measure_0():
    assert v_measure(np.array([0, 1, 0, 1]), np.array([0, 0, 1, 1])) == 0


@given(st.lists(st.integers(0, 4), min_size=1), st.permutations(range(5)))
def test_renamed_tags_score_100(tags, names):
    classes = np.array(names)[tags]
    assert many_to_one(classes, np.array(tags)) == 100
    assert v_measure(classes, np.array(tags)) == pytest.approx(100)


def test_neighbor_precision_counts_an_empty_place_as_wrong():
    nearest = np.array([[1, 2], [0, 2], [0, -1]])
    assert neighbor_precision(nearest, np.array([7, 7, 8])) == pytest.approx(100 * 2 / 6)


def test_neighbor_precision_reads_only_the_ten_nearest():
    assert neighbor_precision(np.arange(1, 13)[None], np.array([0] * 10 + [1] * 3)) == 90


def test_nothing_to_score_scores_0():
    none = np.zeros(0, int)
    assert many_to_one(none, none) == v_measure(none, none) == 0
    assert neighbor_precision(none.reshape(0, 0), none) == 0
