"""Costs are whole quarter-nats, so that the order of addition cannot change a sum.

A word's cost is -ln P(word | language), in units, plus a constant that is the same for every
language: `COST_OFFSET` for each character and the closing space, and ln(1 - λ).
"""

from pylid.arrays import Array

UNITS_PER_NAT = 4
# Paying for back-off ahead of time can make a position's cost negative. This keeps it in a byte.
COST_OFFSET = 8.0
# ln(1 - λ) at the default λ.
UNLISTED_NATS = -2.3
# The cost of any word in a column that stands for nothing.
EXCLUDED = 15_000


def nats_of(costs: Array, sizes: Array) -> Array:
    """Costs without the constant for each position."""
    nats: Array = costs / UNITS_PER_NAT - COST_OFFSET * sizes
    return nats


def cost_of(nats: float, sizes: Array) -> Array:
    """The cost of words of these sizes whose -ln P is `nats`, at the default λ."""
    units = round((nats + UNLISTED_NATS) * UNITS_PER_NAT)
    costs: Array = sizes * round(COST_OFFSET * UNITS_PER_NAT) + units
    return costs
