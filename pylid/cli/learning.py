"""`pylid learn`."""

from __future__ import annotations

from argparse import Namespace

import pylid
from pylid.cli import inputs
from pylid.cli.models import saved_to
from pylid.cli.terminal import Console, shell_word
from pylid.profile import PRIVACY_NOTICE, SUFFIX
from pylid.text.escaping import printable


def learn(args: Namespace, console: Console) -> int:
    output = saved_to(args.output, f"learnt{SUFFIX}")
    inputs.refuse_to_replace(output, [args.gold, args.settings, *args.profiles])
    corrections = pylid.learn(
        inputs.gold_from(args, console),
        profiles=inputs.profiles_from(args),
        settings=inputs.settings_from(args),
    )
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
