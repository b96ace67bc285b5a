/* A whole program in the style of Turbo C, which waits for a key at its end. */

#include <conio.h>
#include <stdio.h>

static int extend(int all, int columns, int left, int right) {
    int count = columns == all, open;
    for (open = all & ~(columns | left | right); open != 0; open &= open - 1) {
        const int bit = open & -open;
        count += extend(all, columns | bit, (left | bit) << 1, (right | bit) >> 1);
    }
    return count;
}

int main(void) {
    int n = 0;
    clrscr();
    if (scanf("%d", &n) == 1) {
        printf("%d\n", extend((1 << n) - 1, 0, 0, 0));
    }
    getch();
    return 0;
}
