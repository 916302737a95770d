"""What each side bet usually pays, to 1. The best result is first, as it is in `side_pays`."""

USUAL_PAYS = {
    "super-match": {"four of a kind": 40, "two pairs": 8, "three of a kind": 5, "a pair": 1},
    "21+3": {
        "suited three of a kind": 100,
        "straight flush": 40,
        "three of a kind": 30,
        "straight": 10,
        "flush": 5,
    },
    "perfect-pairs": {"perfect pair": 25, "coloured pair": 12, "mixed pair": 6},
    "match-the-dealer": {"a suited match": 9, "a match": 4},  # for each card
}


def pay_table(side_bet: str, odds: tuple[int, ...] = ()) -> dict[str, int]:
    """Return what each result of a side bet pays, using a casino's own `odds` if given.

    A single number pays every result alike.
    """
    usual = USUAL_PAYS[side_bet]
    each = odds * len(usual) if len(odds) == 1 else odds or usual.values()
    return dict(zip(usual, each, strict=True))
