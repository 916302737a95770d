"""The drawings: letters, suits and court cards. Each sheet has its pictures side by side."""

from collections.abc import Iterable

from tui_blackjack.ui.felt.art.pixels import Drawing


def _sheet(names: Iterable[str], sheet: str) -> dict[str, Drawing]:
    rows = [line.split() for line in sheet.strip().splitlines()]
    return dict(zip(names, zip(*rows, strict=True), strict=True))


# As a rank, "T" is 10; so the ranks have a sheet of their own.
_FIGURES = _sheet(
    "0123456789",
    """
    ### .#. ### ### #.# ### ### ### ### ###
    #.# ##. ..# ..# #.# #.. #.. ..# #.# #.#
    #.# .#. ### .## ### ### ### ..# ### ###
    #.# .#. #.. ..# ..# ..# #.# .#. #.# ..#
    ### ### ### ### ..# ### ### .#. ### ###
    """,
)
LETTERS = _FIGURES | _sheet(
    "ABCDEFHJKLMOPQSTU ",
    """
    ### ##. ### ##. ### ### #.# ..# #.# #.. #...# ### ### ###. .## ### #.# .
    #.# #.# #.. #.# #.. #.. #.# ..# #.# #.. ##.## #.# #.# #.#. #.. .#. #.# .
    ### ##. #.. #.# ##. ##. ### ..# ##. #.. #.#.# #.# ### #.#. .#. .#. #.# .
    #.# #.# #.. #.# #.. #.. #.# #.# #.# #.. #...# #.# #.. ###. ..# .#. #.# .
    #.# ##. ### ##. ### #.. #.# ### #.# ### #...# ### #.. ..## ##. .#. ### .
    """,
)
SMALL_RANKS = LETTERS | {"T": [f"#.{row}" for row in _FIGURES["0"]]}
LARGE_RANKS = _sheet(
    "A23456789TJQK",
    """
    ..#.. .###. .###. ...#. ##### .###. ##### .###. .###. #..#. ..### .###. #...#
    .#.#. #...# #...# ..##. #.... #.... ....# #...# #...# #.#.# ...#. #...# #..#.
    #...# ....# ....# .#.#. ####. #.... ...#. #...# #...# #.#.# ...#. #...# #.#..
    #...# ...#. ..##. #..#. ....# ####. ..#.. .###. .#### #.#.# ...#. #...# ##...
    ##### ..#.. ....# ##### ....# #...# ..#.. #...# ....# #.#.# ...#. #.#.# #.#..
    #...# .#... #...# ...#. #...# #...# ..#.. #...# ....# #.#.# #..#. #..#. #..#.
    #...# ##### .###. ...#. .###. .###. ..#.. .###. .###. #..#. .##.. .##.# #...#
    """,
)

SMALL_SUITS = _sheet(
    "shdc",
    """
    ..#.. ##.## ..#.. .###.
    .###. ##### .###. .###.
    ##### ##### ##### ##.##
    ##### .###. .###. #####
    ..#.. ..#.. ..#.. ..#..
    """,
)
MEDIUM_SUITS = _sheet(
    "shdc",
    """
    ...#... .##.##. ...#... ..###..
    ..###.. ####### ..###.. ..###..
    .#####. ####### .#####. ##.#.##
    ####### ####### ####### #######
    ####### .#####. .#####. ##.#.##
    ...#... ..###.. ..###.. ...#...
    ..###.. ...#... ...#... ..###..
    """,
)
LARGE_SUITS = _sheet(
    "shdc",
    """
    .....#..... ..##...##.. .....#..... ....###....
    ....###.... .####.####. ....###.... ...#####...
    ...#####... ########### ...#####... ...#####...
    ..#######.. ########### ..#######.. ...#####...
    .#########. ########### .#########. .##.###.##.
    ########### ########### ########### ###########
    ########### .#########. .#########. ###########
    ########### ..#######.. ..#######.. ###########
    .###.#.###. ...#####... ...#####... .###.#.###.
    .....#..... ....###.... ....###.... .....#.....
    ...#####... .....#..... .....#..... ...#####...
    """,
)

# Robe, other cloth, gold, skin, eyes, silver, hair and lips.
SMALL_COURTS = _sheet(
    "JQK",
    """
    .rrrr.g .g.g.g. g..g..g
    rrrrrrg .ggggg. ggggggg
    hsssss. hsssssh .sssss.
    hseses. hsesesh .seses.
    .sssss. hsslssh .vvsvv.
    ..sss.. hhssshh rvvvvvr
    oogogoo orrgrro rrvvvrr
    """,
)
LARGE_COURTS = _sheet(
    "JQK",
    """
    ...........gg.. ....v..v..v.... ..g...g...g...v
    ....rrrrr.ggg.. ....g.ggg.g.... ..gg.ggg.gg...v
    ..rrrrrrrrgg... ....gggoggg.... ..ggggogggg...v
    ..rrrrrrrrrr... ...hhhhhhhhh... ..gogggggog...v
    ...ggggggggg... ..hhhssssshhh.. ..vsssssssv...v
    ...hsssssssh... ..hhssssssshh.. ..vsesssesv...v
    ...hsesssesh... ..hhsessseshh.. ..vsssssssv...v
    ...hsssssssh... ..hhssssssshh.. ..vvvvsvvvv...v
    ...hhsslsshh... ..hhsslllsshh.. ..vvvlllvvv..gg
    .....sssss..... .hhhhssssshhhh. .rrvvvvvvvrr..g
    ..oovvvvvvvoo.. .hhrrrsssrrrhh. rrrgvvvvvgrrr.s
    .oorrovvvorroo. .rrrogsssgorrr. rrrgovvvogrrrrr
    ooorroogoorrooo rrrroogggoorrrr rrrgoovoogrrrr.
    ooorroogoorrooo rrrrooogooorrrr rrrgooooogrrr..
    """,
)


def enlarged(drawing: Drawing, scale: int) -> Drawing:
    return ["".join(dot * scale for dot in row) for row in drawing for _ in range(scale)]


def written(words: str) -> Drawing:
    return [".".join(row) for row in zip(*(LETTERS[letter] for letter in words), strict=True)]
