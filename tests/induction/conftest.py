import numpy as np
import pytest
from builders import corpus_of

from wordkin.model.demo.notes import tasting_notes


@pytest.fixture(scope="session")
def tagged_notes():
    """The demo's notes as a corpus, with each token's part of speech and its finer category."""
    sentences = [sentence for note in tasting_notes() for sentence in note]
    tokens = [token for sentence in sentences for token in sentence]
    corpus = corpus_of([[token.text for token in sentence] for sentence in sentences])
    tags = np.unique([token.upos for token in tokens], return_inverse=True)[1]
    categories = np.unique([token.category for token in tokens], return_inverse=True)[1]
    return corpus, tags, categories
