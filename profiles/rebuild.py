"""Rebuild `profiles/trained/` from the training data: `python -m profiles.rebuild`.

The same data and the pinned packages of the `profiles` extra give the same bytes.
"""

import argparse
import io
import sys
from collections.abc import Mapping
from itertools import groupby
from pathlib import Path

import numpy as np

from profiles import character_table, index, packing, spellings, vocabulary
from pylid.aitchison import references
from pylid.arrays import Array
from pylid.model.evidence import MASHED_SCRIPTS
from pylid.profile import commonest
from pylid.settings import Settings

TRAINED = Path(__file__).parent / "trained"
_WORDS_FOR_LETTER_COUNTS = 30_000


def _archive(arrays: Mapping[str, Array]) -> bytes:
    buffer = io.BytesIO()
    np.savez_compressed(buffer, allow_pickle=False, **arrays)
    return buffer.getvalue()


def script_arrays(
    entries: list[index.Entry], data: Path, settings: Settings
) -> tuple[dict[str, Array], dict[str, Array]]:
    """The arrays of both methods for one script's languages: words, then Aitchison."""
    script = entries[0].group
    frequencies = vocabulary.frequencies(vocabulary.read_script(entries, data), script)
    mashing = spellings.mashing(spellings.KEYBOARDS[script]) if script in MASHED_SCRIPTS else None
    tiers = [entry.tier for entry in entries]
    common = {tag: commonest(words, _WORDS_FOR_LETTER_COUNTS) for tag, words in frequencies.items()}
    words = packing.pack_script(script, frequencies, mashing, tiers, settings)
    return words, references.build(common)


def rebuild(data: Path, settings: Settings) -> None:
    """Train every language of the catalogue. The old profiles stay until all the new are ready."""
    # The tokeniser reads this one, so it cannot wait.
    (TRAINED / "characters.npz").write_bytes(_archive(character_table.build()))
    entries = index.read_catalogue(data)
    files = {"index.json": index.dumps(index.build(entries)).encode()}
    compositions: dict[str, Array] = {}
    for script, members in groupby(entries, lambda entry: entry.group):
        words, letters = script_arrays(list(members), data, settings)
        files[f"{script}.npz"] = _archive(words)
        compositions |= {f"{script}/{name}": array for name, array in letters.items()}
        print(f"{script}  {len(files[f'{script}.npz']):>10,} bytes", flush=True)
    files["aitchison.npz"] = _archive(compositions)
    for path in TRAINED.iterdir():
        if path.name not in (*files, "characters.npz"):
            path.unlink()
    for name, content in files.items():
        (TRAINED / name).write_bytes(content)
    print(f"{len(entries)} languages in {sum(map(len, files.values())):,} bytes")


def main() -> None:
    """Run from the command line."""
    parser = argparse.ArgumentParser(description=__doc__)
    default_data = TRAINED.resolve().parents[2] / "shared" / "data"
    parser.add_argument("--data", type=Path, default=default_data, help="holds words/ and text/")
    parser.add_argument("--order", type=int, default=Settings.ngram_order, help="of the n-grams")
    parser.add_argument("--smoothing", type=float, help="additive constant (default: Witten-Bell)")
    options = parser.parse_args()
    if not (options.data / "words").is_dir():
        sys.exit(f"{options.data} has no words/ folder; see docs/data.md")
    rebuild(options.data, Settings(ngram_order=options.order, ngram_smoothing=options.smoothing))


if __name__ == "__main__":
    main()
