"""All that happens to one batch of records, as a value that a worker process can be sent."""

from __future__ import annotations

from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

import pylid
from pylid.catalogue import UNDETERMINED, canonical_tag, code, folded, unknown_language
from pylid.cli.outputs import Part, Writer
from pylid.errors import PylidError
from pylid.files import Labelled, Record, Source, Summary, identify_records, tag_records
from pylid.files.batching import batches_to_identify, batches_to_tag


class Outcome(NamedTuple):
    summary: Summary
    broken: list[Record]
    kept: int
    parts: dict[str, Part]  # by language where results are split, else under ""


class Job:
    def __init__(self, args: Namespace, identifier: pylid.Identifier, writer: Writer) -> None:
        self._args, self._identifier, self._writer = args, identifier, writer
        tags = [language.tag for language in identifier.languages()]
        self._folds = {tag: folded(tag) for tag in tags} if args.fold else {}
        answers = set(self._folds.values() or tags)
        self._keep, self._drop = (_tags(x, identifier, answers) for x in (args.keep, args.drop))
        spelt = {tag: code(tag, args.codes, fold=args.fold) for tag in answers.union(tags)}
        self._codes = spelt if args.fold or args.codes != "bcp47" else {}
        # Folded languages whose code depends on the variety, as a FLORES code names its script.
        self._varied = {to for tag, to in self._folds.items() if spelt[tag] != spelt[to]}

    def batches(self, source: Source) -> Iterator[Iterable[Record]]:
        if self._args.command == "tag":
            return batches_to_tag(source, self._args.conversation)
        return batches_to_identify(source)

    def __call__(self, records: Iterable[Record]) -> Outcome:
        items = self._labelled(records)
        counted = [item.renamed(self._folds) for item in items] if self._folds else items
        summary = Summary()
        summary.add(counted)
        kept = defaultdict[str, list[Labelled]](list)
        for item, language in zip(items, (item.language for item in counted), strict=True):
            if language not in self._drop and (language in self._keep or not self._keep):
                spelt = self._spelt(item)
                kept[spelt.language if self._args.split else ""].append(spelt)
        broken = [item.record for item in items if item.record.problem]
        parts = {name: self._writer.part(group) for name, group in kept.items()}
        return Outcome(summary, broken, sum(map(len, kept.values())), parts)

    def labelled(self, records: Iterable[Record]) -> list[Labelled]:
        return list(map(self._spelt, self._labelled(records)))

    def _spelt(self, item: Labelled) -> Labelled:
        return item.renamed(self._codes) if self._codes else item

    def _labelled(self, records: Iterable[Record]) -> list[Labelled]:
        args, source = self._args, replace(self._writer.source, records=records)
        if args.command == "tag":
            how = (args.min_confidence, args.conversation)
            found = tag_records(source, self._identifier, *how, keep_labels=args.keep_labels)
            return [item for batch in found for item in batch]
        found = identify_records(
            source, self._identifier, args.method, args.min_confidence, fold=args.fold
        )
        items = [item for batch in found for item in batch]
        self._name_varieties([item for item in items if item.language in self._varied])
        return items

    def _name_varieties(self, items: list[Labelled]) -> None:
        """Puts the likeliest variety in place of each folded language."""
        texts = (item.record.text for item in items)
        unfolded = self._identifier.identify_many(texts, method=self._args.method)
        for item, found in zip(items, unfolded, strict=True):
            tags = (*dict(found.ranking), found.nearest or item.language)
            item.language = next((t for t in tags if folded(t) == item.language), item.language)


def _tags(
    listed: list[str] | None, identifier: pylid.Identifier, answers: set[str]
) -> frozenset[str]:
    """A tag that no record can get is refused, since it would quietly match nothing."""
    if listed is None:
        return frozenset()
    words = ",".join(listed).replace(",", " ").split()
    if not words:
        raise PylidError("--keep and --drop take tags, as in fr,de")
    tags = frozenset(UNDETERMINED if w.lower() == UNDETERMINED else canonical_tag(w) for w in words)
    for tag in sorted(tags - answers - {UNDETERMINED}):
        if any(language.tag == tag for language in identifier.languages()):
            raise PylidError(f"no text can be {tag}, since --fold counts it as {folded(tag)}")
        if any(language.tag == tag for language in pylid.languages()):
            raise PylidError(f"no text can be {tag}, since --languages leaves it out")
        raise unknown_language(tag, identifier.languages())
    return tags
