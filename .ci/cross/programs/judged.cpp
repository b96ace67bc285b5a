// A submission with the headers that its judge would supply.

#include <bits/stdc++.h>

class Solution {
    static int extend(int all, int columns, int left, int right) {
        int count = columns == all;
        for (int open = all & ~(columns | left | right); open != 0; open &= open - 1) {
            const int bit = open & -open;
            count += extend(all, columns | bit, (left | bit) << 1, (right | bit) >> 1);
        }
        return count;
    }

public:
    static int totalNQueens(int n) { return extend((1 << n) - 1, 0, 0, 0); }
};
