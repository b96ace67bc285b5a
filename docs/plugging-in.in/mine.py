import sys
from itertools import permutations

n = int(sys.argv[1])
for columns in permutations(range(1, n + 1)):
    if all(len({c + slope * r for r, c in enumerate(columns)}) == n for slope in (1, -1)):
        print("Found:", columns)
