from pathlib import Path

import pytest

from wordkin.model import WordkinError, Workbench
from wordkin.model.similarity import space
from wordkin.model.similarity.metric import Metric

TREE_BUSH = Path(__file__).parents[1] / "inputs" / "tree-bush.ull"


@pytest.fixture
def garden(tmp_path):
    Workbench.ingest(tmp_path / "garden.db", TREE_BUSH)
    with Workbench.open(tmp_path / "garden.db") as bench:
        yield bench


def listed(bench, word, kind):
    return {found.text: found.frequency for found in bench.contexts(word, kind)}


@pytest.mark.parametrize(("weighting", "dot"), [("p", 0.125), ("p-mi", 0.5), ("mi-logp", 32)])
def test_tree_and_bush(garden, weighting, dot):
    for measure, score in {"dot": dot, "cosine": 1, "euclidean": 0}.items():
        best = garden.similar("tree", f"disjuncts/{weighting}/{measure}")[0]
        assert (best.word, best.score) == ("bush", pytest.approx(score))


def test_disjuncts_have_their_p_and_mi(garden):
    found = {c.text: (c.frequency, c.p, c.mi) for c in garden.contexts("tree", "disjunct")}
    assert found == {"the- & big-": (1, 0.25, 2), "a- & green-": (1, 0.25, 2)}


def test_a_zero_vector_scores_0_and_says_why(garden):
    ranking = garden.similar("the", "vepstas")
    assert {item.word: item.score for item in ranking} == {"a": 0, "big": 0, "green": 0}
    assert "single connector" in ranking.note


def test_a_merge_rewrites_connectors_and_undo_restores_them(garden):
    garden.merge(["tree", "bush"], name="plant")
    assert listed(garden, "the", "disjunct") == {"‹plant›+": 2}
    assert garden.score("the", "a", "disjuncts/count/dot") == 4
    assert garden.similar("tree", "vepstas")[0].categories == ("plant",)
    garden.undo()
    assert listed(garden, "the", "disjunct") == {"tree+": 1, "bush+": 1}
    assert garden.score("the", "a", "disjuncts/count/dot") == 2


def test_libermans_two_formulas(make_project):
    text = "ripe plum aromas\nripe plum aromas\nripe fig\nfig aromas\ndry fig\nripe aromas"
    with Workbench.open(make_project(text, format="tokenized")) as bench:
        # ripe and aromas occur 4 times. Plum (2) has each twice, and fig (3) has each once.
        assert bench.score("plum", "fig", "liberman") == pytest.approx(2 * (2 / 4) * (1 / 4))
        assert bench.score("plum", "fig", "liberman-own") == pytest.approx(2 * (2 / 2) * (1 / 3))


def test_neighbors_cross_sentences_but_not_paragraphs(make_project):
    with Workbench.open(make_project("Ripe fig. Plum next.\n\nPlum again.")) as bench:
        assert listed(bench, "plum", "left") == {".": 1}
        assert listed(bench, "PLUM", "right") == {"next": 1, "again": 1}


def test_the_graph_ranks_each_word_that_it_reaches(bench):
    edges = bench.graph("plum", top=3, depth=2)
    for source in ["plum", *(item.word for item in bench.similar("plum", top=3))]:
        targets = [edge.target for edge in edges if edge.source == source]
        assert targets == [item.word for item in bench.similar(source, top=3)]
    firsts = [edge.target for edge in edges if edge.first]
    assert sorted(firsts) == sorted({edge.target for edge in edges} - {"plum"})


@pytest.mark.parametrize(
    "name", ["", "nope", "left/count", "left/count/l0", "window:0/count/dot", "window:99/sqrt/dot"]
)
def test_a_bad_metric_is_refused(name):
    with pytest.raises(WordkinError):
        Metric.parse(name)


@pytest.mark.parametrize("metric", ["blend", "liberman", "disjuncts/count/l1"])
def test_short_rankings_in_small_blocks_are_the_start_of_whole_ones(bench, monkeypatch, metric):
    monkeypatch.setattr(space, "_BLOCK_SCORES", 10_000)
    whole = [ranking[:3] for ranking in bench.similar_to_all(metric, top=1000)]
    assert list(bench.similar_to_all(metric, top=3)) == whole
    assert len(whole) == bench.info().ranked
