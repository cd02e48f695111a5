"""Rebuild `profiles/trained/` from the training data: `python -m profiles.rebuild`.

The same data and the pinned packages of the `profiles` extra give the same bytes.
"""

import argparse
import io
import sys
from collections.abc import Mapping, Sequence
from itertools import groupby
from pathlib import Path

import numpy as np

from profiles import character_table, index, inventory, packing, selection, vocabulary
from profiles.wordlists import top
from pylid.aitchison import references
from pylid.arrays import Array
from pylid.model import archive
from pylid.settings import Settings

TRAINED = Path(__file__).parent / "trained"
_CHARACTERS, _INDEX, _AITCHISON = "characters.npz", "index.json", "aitchison.npz"
_WORDS_FOR_LETTER_COUNTS = 30_000


def _npz(arrays: Mapping[str, Array]) -> bytes:
    buffer = io.BytesIO()
    np.savez_compressed(buffer, allow_pickle=False, **arrays)
    return buffer.getvalue()


def trained_files(
    entries: Sequence[index.Entry], data: Path, settings: Settings
) -> dict[str, bytes]:
    """The model's files by name."""
    files: dict[str, bytes] = {}
    compositions: dict[str, Array] = {}
    blocks, stages = [], [[_INDEX, _CHARACTERS, _AITCHISON], [], []]
    for script, group in groupby(entries, lambda entry: entry.group):
        members = list(group)
        vocabularies = vocabulary.read(members, data)
        for plan, tags, arrays in packing.blocks(members, vocabularies, data, settings):
            files[plan.name] = archive.packed(arrays)
            blocks.append([plan.name, script, plan.depth, plan.stages, " ".join(tags)])
            stages[plan.stage].append(plan.name)
            print(f"{plan.name:20}{len(files[plan.name]):>12,} bytes", flush=True)
        common = {tag: top(words, _WORDS_FOR_LETTER_COUNTS) for tag, words in vocabularies.items()}
        compositions |= {f"{script}/{name}": a for name, a in references.build(common).items()}
    contents = index.build(entries) | {"blocks": blocks, "stages": stages}
    return files | {_AITCHISON: _npz(compositions), _INDEX: index.dumps(contents).encode()}


def replace(files: Mapping[str, bytes]) -> None:
    """Put new files in place of the old ones."""
    for path in TRAINED.iterdir():
        if path.name not in (*files, _CHARACTERS):
            path.unlink()
    for name, content in files.items():
        (TRAINED / name).write_bytes(content)
    print(f"{sum(map(len, files.values())):,} bytes in all")


def main() -> None:
    """Train every language of the catalogue. The old profiles stay until all the new are ready."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=inventory.DATA, help="holds words/ and text/")
    parser.add_argument("--order", type=int, default=Settings.ngram_order, help="of the n-grams")
    parser.add_argument("--smoothing", type=float, help="additive constant (default: Witten-Bell)")
    options = parser.parse_args()
    if not (options.data / "words").is_dir():
        sys.exit(f"{options.data} has no words/ folder; see docs/data.md")
    settings = Settings(ngram_order=options.order, ngram_smoothing=options.smoothing)
    # The tokeniser reads this one, so it cannot wait.
    (TRAINED / _CHARACTERS).write_bytes(_npz(character_table.build()))
    selection.record(options.data)
    entries = index.read_catalogue(options.data)
    replace(trained_files(entries, options.data, settings))


if __name__ == "__main__":
    main()
