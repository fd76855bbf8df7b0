from collections import Counter, defaultdict
from hashlib import sha256

import pytest

from wordkin.model.demo.lexicon import LEXICON
from wordkin.model.demo.notes import Token, as_conllu, as_text, tasting_notes

NOTE = [
    [Token("try", "VERB", "serve"), Token("syrah", "PROPN", "grape"), Token(".", "PUNCT", "stop")],
    [Token("dry", "ADJ", "feel")],
]


@pytest.fixture(scope="module")
def tokens():
    return [token for note in tasting_notes() for sentence in note for token in sentence]


def test_frequencies_are_skewed_like_real_text(tokens):
    counts = sorted(Counter(token.text for token in tokens).values(), reverse=True)
    assert 55_000 < len(tokens) < 65_000
    assert len(counts) > 500
    assert sum(counts[:20]) > len(tokens) / 3
    assert sum(count < 10 for count in counts) > 50


def test_the_words_of_the_manual_are_common_enough_to_rank(tokens):
    counts = Counter(token.text for token in tokens)
    words = ["plum", "cherry", "apple", "pear", "hue", "cast", "tint", "color", "cheesecloth"]
    assert min(counts[word] for word in words) >= 10


def test_some_words_are_ambiguous(tokens):
    categories = defaultdict(set)
    for token in tokens:
        categories[token.text].add(token.category)
    assert categories["cherry"] == {"fruit", "color"}
    assert categories["finish"] == {"part", "move"}
    assert categories["tart"] == {"ripeness", "feel", "preserve"}


def test_every_category_is_used(tokens):
    assert {token.category for token in tokens} == set(LEXICON)


def test_the_seed_alone_decides_the_text():
    assert sha256(as_text(tasting_notes(50)).encode()).hexdigest()[:12] == "9976dada62c7"
    assert tasting_notes(50)[:5] == tasting_notes(5) != tasting_notes(5, seed=1)


def test_text_is_prose_with_a_paragraph_for_each_note():
    assert as_text([NOTE, NOTE[1:]]) == "Try Syrah. Dry\n\nDry\n"


def test_conllu_has_both_kinds_of_tag():
    assert as_conllu([NOTE[:1]]) == (
        "# newdoc id = note-1\n# sent_id = note-1-1\n# text = Try Syrah.\n"
        "1\tTry\t_\tVERB\tserve\t_\t_\t_\t_\t_\n"
        "2\tSyrah\t_\tPROPN\tgrape\t_\t_\t_\t_\t_\n"
        "3\t.\t_\tPUNCT\tstop\t_\t_\t_\t_\t_\n\n"
    )
