from itertools import combinations

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from wordkin.model.induction.merging import ward


def slow_ward(points, weights, size):
    def scatter(group):
        center = np.average(points[group], axis=0, weights=weights[group])
        return weights[group] @ ((points[group] - center) ** 2).sum(axis=1)

    groups = [[point] for point in range(len(points))]
    while len(groups) > size:
        one, other = min(
            combinations(groups, 2),
            key=lambda pair: scatter(pair[0] + pair[1]) - scatter(pair[0]) - scatter(pair[1]),
        )
        groups.remove(other)
        one += other
    return [next(i for i, group in enumerate(groups) if p in group) for p in range(len(points))]


@given(st.integers(1, 8), st.integers(1, 8), st.integers(0, 999))
def test_each_join_adds_the_least_scatter(count, size, seed):
    random = np.random.default_rng(seed)
    points, weights = random.normal(size=(count, 3)), random.uniform(1, 50, count)
    found = ward(points, weights, size, np.zeros((count, count)))
    assert found.tolist() == slow_ward(points, weights, size)


def test_a_clash_passes_to_the_group_and_yields_only_when_it_must():
    points, weights = np.array([[0.0], [1], [3], [50]]), np.ones(4)
    clashes = np.zeros((4, 4))
    clashes[1, 2] = clashes[2, 1] = 1
    assert ward(points, weights, 2, clashes).tolist() == [0, 0, 1, 1]
    assert ward(points, weights, 1, clashes).tolist() == [0, 0, 0, 0]
