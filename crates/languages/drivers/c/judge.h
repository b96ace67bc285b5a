/* What a judge or Turbo C supplies to a file that does not ask for it. */

#include <assert.h>
#include <conio.h>
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifdef __cplusplus
#include <bits/stdc++.h>
using namespace std;
#endif
