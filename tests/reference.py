"""Every metric, written the slow and obvious way with dictionaries."""

import math
from collections import Counter, defaultdict


class Reference:
    def __init__(self, sentences, links, min_count, categories=()):
        self.sentences, self.links = sentences, links
        self.frequency = Counter(word for sentence in sentences for word in sentence)
        self.ranked = [word for word, count in self.frequency.items() if count >= min_count]
        self.label = {word: word for word in self.frequency}
        for members in categories:
            self.label.update(dict.fromkeys(members, tuple(members)))
            self.frequency[tuple(members)] = sum(self.frequency[word] for word in members)

    def counts(self, context):
        """For each word, and each category as a tuple of its words, a Counter of contexts."""
        table = defaultdict(Counter)
        for sentence, links in zip(self.sentences, self.links, strict=True):
            for place, word in enumerate(sentence):
                for row in {word, self.label[word]}:
                    table[row].update(self._contexts(context, sentence, links, place))
        return table

    def _contexts(self, context, sentence, links, place):
        if context in ("disjuncts", "connectors"):
            ends = sorted(sum(link) - place for link in links if place in link)
            connectors = [(self.label[sentence[end]], end > place) for end in ends]
            return connectors if context == "connectors" else [tuple(connectors)] * bool(ends)
        width = int(context.partition(":")[2] or 1)
        first = place + 1 if context == "right" else max(place - width, 0)
        end = place if context == "left" else place + width + 1
        return [
            (word, other > place)
            for other, word in enumerate(sentence)
            if first <= other < end and other != place and word in self.ranked
        ]

    def vectors(self, table, weighting):
        columns = sum((table[word] for word in self.ranked), Counter())
        shapes = Counter()
        if weighting in ("p", "p-mi", "mi-logp"):
            for word in self.label:
                for disjunct, count in table[word].items():
                    shapes[_shape(disjunct)] += count

        def weight(row, context, count):
            counts = table[row]
            if weighting == "ppmi":
                column = max(columns[context], count)
                return max(0, math.log2(count * columns.total() / (counts.total() * column)))
            if weighting == "by-context":
                return count / self.frequency[context[0]]
            if weighting == "by-word":
                return count / self.frequency[row]
            if weighting in ("count", "sqrt"):
                return count if weighting == "count" else math.sqrt(count)
            total = shapes[_shape(context)]
            alike = {d: n for d, n in counts.items() if _shape(d) == _shape(context)}
            parts = [
                sum(n for d, n in alike.items() if d[i] == connector) / total
                for i, connector in enumerate(context)
            ]
            p = count / total
            mi = math.log2(p / math.prod(parts))
            return {"p": p, "p-mi": mi * p, "mi-logp": mi - math.log2(p)}[weighting]

        return {
            row: {context: weight(row, context, count) for context, count in table[row].items()}
            for row in self.frequency
        }

    def scores(self, vectors, query, measure):
        """The score of each candidate for a word or a category."""
        own = vectors[query]
        total = Counter()
        for word in self.ranked:
            total.update(vectors[word])
        skipped = query if isinstance(query, tuple) else [query]
        scored = {
            word: _score(measure, own, vectors[word], total)
            for word in self.ranked
            if word not in skipped
        }
        return {word: score for word, score in scored.items() if score is not None}


def _shape(disjunct):
    return tuple(right for _, right in disjunct)


def _dot(a, b):
    return sum(value * b.get(context, 0) for context, value in a.items())


def _score(measure, a, b, total):
    pairs = [(a.get(context, 0), b.get(context, 0)) for context in a.keys() | b.keys()]
    if measure == "euclidean" or measure.startswith("l"):
        power = 2 if measure == "euclidean" else float(measure[1:])
        return sum(abs(x - y) ** power for x, y in pairs) ** (1 / power)
    if not a.keys() & b.keys():
        return None
    if measure == "dot":
        return _dot(a, b)
    if measure == "ranked-mi":
        overlap = _dot(a, b)
        return math.log2(overlap / math.sqrt(_dot(a, total) * _dot(b, total))) if overlap else None
    if measure == "jaccard":
        overlap, whole = sum(map(min, pairs)), sum(map(max, pairs))
    else:
        overlap, whole = _dot(a, b), math.sqrt(_dot(a, a) * _dot(b, b))
    return overlap / whole if whole else 0
