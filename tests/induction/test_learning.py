import subprocess
import sys

import numpy as np
import pytest
from builders import corpus_of
from hypothesis import given
from hypothesis import strategies as st

from wordkin.model.evaluation.scores import neighbor_precision
from wordkin.model.induction import nearest
from wordkin.model.induction.blend import unit_rows
from wordkin.model.induction.drafts import draft_classes
from wordkin.model.induction.grid import on_grid
from wordkin.model.induction.learning import learn


@pytest.fixture(scope="module")
def learned(tagged_notes):
    corpus = tagged_notes[0]
    ranked = int((corpus.counts >= 10).sum())
    return corpus, ranked, *learn(corpus, ranked)


def commonest_tags(corpus, tags):
    counts = np.zeros((len(corpus.words), tags.max() + 1))
    np.add.at(counts, (corpus.tokens, tags), 1)
    return counts.argmax(axis=1)


def assert_nearest_are_the_best(blend, ranked, candidates):
    vectors = blend.vectors(np.arange(ranked))
    cosines = vectors @ vectors.T
    np.fill_diagonal(cosines, -np.inf)
    width = min(nearest.NEAREST, max(ranked - 1, 0))
    best = -np.sort(-cosines[:, :candidates])[:, :width]
    assert blend.nearest.shape == (ranked, width)
    assert np.allclose(np.take_along_axis(cosines, blend.nearest, 1), best, atol=1e-5)
    assert np.allclose(blend.nearest_scores, best, atol=1e-3)
    assert all(len(set(row)) == width for row in blend.nearest)


def test_the_classes_are_the_default_draft_classes(learned):
    corpus, _, classes, _ = learned
    assert np.array_equal(classes, draft_classes(corpus))


def test_nearest_words_share_the_part_of_speech_and_mostly_the_category(learned, tagged_notes):
    corpus, _, _, blend = learned
    _, tags, categories = tagged_notes
    assert neighbor_precision(blend.nearest, commonest_tags(corpus, tags)) > 85
    assert neighbor_precision(blend.nearest, commonest_tags(corpus, categories)) > 65


def test_rare_words_lie_near_ranked_words_of_their_part_of_speech(learned, tagged_notes):
    corpus, ranked, _, blend = learned
    tags = commonest_tags(corpus, tagged_notes[1])
    vectors = blend.vectors(np.arange(len(tags)))
    closest = (vectors[ranked:] @ vectors[:ranked].T).argmax(axis=1)
    assert np.mean(tags[closest] == tags[ranked:]) > 0.85


def test_nearest_words_equal_brute_force(learned):
    _, ranked, _, blend = learned
    assert_nearest_are_the_best(blend, ranked, ranked)


def test_a_huge_vocabulary_finds_nearest_words_among_the_commoner(learned, monkeypatch):
    corpus, ranked, _, _ = learned
    monkeypatch.setattr(nearest, "CANDIDATES", 100)
    assert_nearest_are_the_best(learn(corpus, ranked)[1], ranked, 100)


@given(
    st.lists(st.lists(st.text("ab.", min_size=1, max_size=2), min_size=1), min_size=1), st.data()
)
def test_any_tiny_corpus_gives_every_word_a_unit_vector(sentences, data):
    corpus = corpus_of(sentences)
    ranked = data.draw(st.integers(0, len(corpus.words)))
    _, blend = learn(corpus, ranked)
    vectors = blend.vectors(range(len(corpus.words)))
    assert vectors.dtype == np.float32
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1)
    assert_nearest_are_the_best(blend, ranked, ranked)


def test_every_run_gives_the_same_blend(learned):
    corpus, ranked, _, blend = learned
    for name, again in vars(learn(corpus, ranked)[1]).items():
        assert np.array_equal(again, getattr(blend, name))


def test_products_on_the_grid_are_exact_in_float32():
    rows = unit_rows(np.random.default_rng(0).random((40, 2000), np.float32))
    long, unit = on_grid(3.5 * rows), on_grid(rows)
    assert np.array_equal(long @ unit.T, long.astype(float) @ unit.T.astype(float))


@pytest.mark.parametrize("stage", ["Drafting classes", "Blending", "Finding similar words"])
def test_raising_from_progress_cancels(learned, stage):
    corpus, ranked, _, _ = learned
    calls = []

    def cancel(name, share):
        calls.append(name)
        if name == stage and calls.count(name) > (stage == "Drafting classes"):
            raise InterruptedError

    with pytest.raises(InterruptedError):
        learn(corpus, ranked, cancel)
    assert calls[-1] == stage


def test_a_stored_blend_and_constraints_load_without_the_heavy_libraries():
    code = (
        "import sys, wordkin.model.induction.blend, wordkin.model.induction.constraints;"
        "print({'numba', 'scipy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
