"""`pylid learn`."""

from __future__ import annotations

import os
from argparse import Namespace

import pylid
from pylid.cli import destination, inputs
from pylid.cli.display import counted
from pylid.cli.models import saved_to
from pylid.cli.terminal import Console, shell_word
from pylid.corrections import Corrections, opened
from pylid.errors import Hint, PylidError
from pylid.profile import PRIVACY_NOTICE, SUFFIX, ProfileError
from pylid.text.escaping import printable


def learn(args: Namespace, console: Console) -> int:
    output = saved_to(args.output, f"learnt{SUFFIX}")
    destination.refuse_to_replace(output, [args.gold, args.settings, *args.profiles])
    gold = inputs.gold_from(args, console)
    if gold.unchecked:
        remark = f"unchecked labels, which may be pylid's own guesses: {gold.unchecked:,}"
        console.warn(f"{args.gold}: {remark}; to leave them out, give --checked")
    corrections = pylid.learn(
        gold,
        profiles=inputs.profiles_from(args),
        settings=inputs.settings_from(args),
    )
    if not args.replace:
        _refuse_to_forget(output, corrections)
    corrections.save(output)
    print(
        f"Learnt from {corrections.words:,} labelled words in {', '.join(corrections.languages)}."
    )
    if new := [profile.tag for profile in corrections.profiles]:
        print(f"New to pylid: {', '.join(new)}.")
    if gain := corrections.gain:
        print(
            f"Of {gain.words:,} words held back for a trial, {gain.before:.1%} were right before, "
            f"and {gain.after:.1%} after learning the rest."
        )
    else:
        print("That is too few to hold some back and measure the gain.")
    print(printable(f"Saved {output}. {PRIVACY_NOTICE}"))
    print(printable(f"Use it with: pylid tag --profile {shell_word(output)} TEXT"))
    return 0


def _refuse_to_forget(path: str, newer: Corrections) -> None:
    """A later round over the same file has all the older words, so it replaces them unasked."""
    if not os.path.isfile(path) or not os.path.getsize(path):
        return
    try:
        older = opened(path)
    except ProfileError as error:
        raise ProfileError(str(error), Hint("replace", True, "to write over it")) from None
    if not isinstance(older, Corrections):
        lost = f"the language {older.name}"
    elif words := set[str]().union(*older.lexicon.values()).difference(*newer.lexicon.values()):
        lost = f"{counted(len(words), 'word')} that these labels lack"
    else:
        return
    raise PylidError(
        f"{path}: holds {lost}",
        Hint("output", "OTHER.pylid", "to keep both"),
        Hint("replace", True, "to forget that"),
    )
