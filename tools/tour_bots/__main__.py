"""python -m tools.tour_bots [choices | roads | packs | chances] [SEEDS] [FIRST]"""

import sys

from tools.tour_bots.measures import main

if __name__ == "__main__":
    main(*sys.argv[1:2], *map(int, sys.argv[2:]))
