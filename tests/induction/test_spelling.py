import numpy as np
from builders import corpus_of
from hypothesis import given
from hypothesis import strategies as st

from wordkin.model.induction.paradigms import paradigms_of
from wordkin.model.induction.spelling import spelling_of


def groups(values):
    """For each value, where it first occurs."""
    return [list(values).index(value) for value in values]


@given(st.lists(st.text("ab\0é\u0301語😀", min_size=1, max_size=5), min_size=1, max_size=20))
def test_words_share_an_affix_number_just_when_they_share_the_affix(tokens):
    corpus = corpus_of([tokens])
    spelling = spelling_of(corpus)
    for size in (1, 2, 3):
        assert groups(spelling.endings[size - 1]) == groups([w[-size:] for w in corpus.words])
        assert groups(spelling.beginnings[size - 1]) == groups([w[:size] for w in corpus.words])


def test_capitals_count_only_inside_sentences():
    corpus = corpus_of([["The", "Rex", "rex", "Rex", "Rex"], ["The", "the"], ["Once"]])
    shares = dict(zip(corpus.words, spelling_of(corpus).capitalized, strict=True))
    assert shares == {"rex": 0.75, "the": 0, "once": 0}


def test_shapes_tell_letters_digits_hyphens_and_capitals_apart_in_any_script():
    alike = [("dog", "語"), ("42", "٤٢"), ("b2", "ж3"), ("x-ray", "a-b"), ("Rex", "Жук"), ".«"]
    corpus = corpus_of([["so", *(word for pair in alike for word in pair)]])
    shapes = dict(zip(corpus.words, spelling_of(corpus).shapes, strict=True))
    assert all(shapes[one.lower()] == shapes[other.lower()] for one, other in alike)
    assert len(set(shapes.values())) == len(alike)


def test_paradigms_mark_the_endings_that_a_word_takes_and_has():
    words = ["walk", "walks", "walked", "cat", "cats", "a", "as", "bus"]
    takes, has = paradigms_of(words).reshape(len(words), 2, -1).transpose(1, 0, 2)
    s, ed = 0, 1
    assert np.argwhere(takes).tolist() == [[0, s], [0, ed], [3, s]]
    assert np.argwhere(has).tolist() == [[1, s], [2, ed], [4, s]]
