"""Accuracy, precision, recall, F1 and MCC from pairs of right and given answers."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from pylid.text.escaping import printable

_ERRORS_KEPT = 20
_WIDEST_MATRIX = 12
_LONGEST_TEXT_SHOWN = 60


@dataclass(frozen=True, slots=True)
class LanguageScores:
    precision: float
    recall: float
    f1: float
    support: int  # how many words or texts have this label


@dataclass(frozen=True, slots=True)
class Mistake:
    text: str
    expected: str
    predicted: str
    count: int


@dataclass(frozen=True, slots=True)
class Scores:
    """Shares run from 0 to 1. Precision, recall and F1 are means over the labelled languages."""

    unit: str  # "word" or "text"
    total: int  # how many were scored
    accuracy: float
    precision: float
    recall: float
    f1: float
    mcc: float
    per_language: Mapping[str, LanguageScores]  # the commonest label first
    confusion: Mapping[str, Mapping[str, int]]  # label -> answer -> count
    errors: tuple[Mistake, ...]  # the commonest first
    notes: tuple[str, ...] = ()  # how the run was set up, and what it left out

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def headline(self) -> list[tuple[str, str]]:
        """The five main figures, each with its name, as they are printed."""
        shares = zip(
            ("Accuracy", "Precision", "Recall", "F1"),
            (self.accuracy, self.precision, self.recall, self.f1),
            strict=True,
        )
        return [*((name, f"{share:.2%}") for name, share in shares), ("MCC", f"{self.mcc:.4f}")]

    def __str__(self) -> str:
        languages = [
            (tag, f"{row.precision:.2%}", f"{row.recall:.2%}", f"{row.f1:.2%}", f"{row.support:,}")
            for tag, row in self.per_language.items()
        ]
        sections = [
            "\n".join([f"Scored {self.total:,} {self.unit}s.", *self.notes]),
            table(self.headline()),
            table([("Language", "Precision", "Recall", "F1", f"{self.unit.title()}s"), *languages]),
            self._confusion_section(),
            self._errors_section(),
        ]
        return "\n\n".join(sections)

    def _confusion_section(self) -> str:
        answers: Counter[str] = Counter()
        for row in self.confusion.values():
            answers.update(row)
        if len(self.confusion) > _WIDEST_MATRIX:
            lines = [
                f"{tag}: " + ", ".join(f"{answer} {count:,}" for answer, count in row.items())
                for tag, row in self.confusion.items()
            ]
            return "\n".join(["Confusion matrix (each label, then its answers)", *lines])
        strays = [tag for tag, _ in answers.most_common() if tag not in self.confusion]
        columns = [*self.confusion, *strays][:_WIDEST_MATRIX]
        pooled = set(answers) - set(columns)
        rows = [["", *columns, *["(rest)"] * bool(pooled)]]
        for tag, row in self.confusion.items():
            counts = [row.get(column, 0) for column in columns]
            counts += [sum(row.get(column, 0) for column in pooled)] * bool(pooled)
            rows.append([tag, *(f"{count:,}" for count in counts)])
        return f"Confusion matrix (rows are labels, columns are answers)\n{table(rows)}"

    def _errors_section(self) -> str:
        if not self.errors:
            return "Commonest errors: none"
        rows = [(f"{e.expected} -> {e.predicted}", f"{e.count:,}") for e in self.errors]
        lines = [
            f"{line}  {printable(error.text[:_LONGEST_TEXT_SHOWN])}"
            + "..." * (len(error.text) > _LONGEST_TEXT_SHOWN)
            for line, error in zip(table(rows).split("\n"), self.errors, strict=True)
        ]
        return "\n".join(["Commonest errors (label -> answer)", *lines])


def table(rows: Sequence[Sequence[str]]) -> str:
    """Aligned columns: the first to the left, the others to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows
    )


def score(answers: Iterable[tuple[str, str, str]], unit: str, notes: Sequence[str] = ()) -> Scores:
    """Scores from at least one (text, label, answer).

    >>> scores = score([("no", "en", "en"), ("no", "trp", "en"), ("ang", "trp", "trp")], "word")
    >>> round(scores.accuracy, 3), scores.mcc, scores.errors[0].text
    (0.667, 0.5, 'no')
    """
    pairs: Counter[tuple[str, str]] = Counter()
    mistakes: Counter[tuple[str, str, str]] = Counter()
    for text, label, answer in answers:
        pairs[label, answer] += 1
        if label != answer:
            mistakes[text.lower() if unit == "word" else text, label, answer] += 1
    labelled: Counter[str] = Counter()
    answered: Counter[str] = Counter()
    for (label, answer), count in pairs.items():
        labelled[label] += count
        answered[answer] += count
    per_language = {
        tag: LanguageScores(
            precision=pairs[tag, tag] / max(answered[tag], 1),
            recall=pairs[tag, tag] / support,
            f1=2 * pairs[tag, tag] / (answered[tag] + support),
            support=support,
        )
        for tag, support in labelled.most_common()
    }
    confusion: dict[str, dict[str, int]] = {tag: {} for tag in per_language}
    for (label, answer), count in pairs.most_common():
        confusion[label][answer] = count
    right = sum(pairs[tag, tag] for tag in labelled)
    rows = per_language.values()
    return Scores(
        unit=unit,
        total=pairs.total(),
        accuracy=right / pairs.total(),
        precision=sum(row.precision for row in rows) / len(rows),
        recall=sum(row.recall for row in rows) / len(rows),
        f1=sum(row.f1 for row in rows) / len(rows),
        mcc=_matthews(right, labelled, answered),
        per_language=per_language,
        confusion=confusion,
        errors=_commonest(mistakes, pairs),
        notes=tuple(notes),
    )


def _commonest(
    mistakes: Counter[tuple[str, str, str]], pairs: Counter[tuple[str, str]]
) -> tuple[Mistake, ...]:
    """Whole texts seldom repeat, so among equals the confusions take turns, the commonest first."""
    turns: Counter[tuple[str, str]] = Counter()
    ranks = {}
    for mistake, count in mistakes.most_common():
        turns[mistake[1:]] += 1
        ranks[Mistake(*mistake, count)] = (-count, turns[mistake[1:]], -pairs[mistake[1:]])
    return tuple(sorted(ranks, key=ranks.__getitem__)[:_ERRORS_KEPT])


def _matthews(right: int, labelled: Counter[str], answered: Counter[str]) -> float:
    """MCC = (c·n - Σ tₖpₖ) / √((n² - Σ tₖ²)(n² - Σ pₖ²)), and 0 where either side never varies.

    Of n items, c are right, tₖ are labelled k, and pₖ are answered k.
    """
    n = labelled.total()
    covariance = right * n - sum(count * answered[tag] for tag, count in labelled.items())
    spread = math.prod(
        n * n - sum(count * count for count in side.values()) for side in (labelled, answered)
    )
    return covariance / math.sqrt(spread) if spread else 0.0
