/* What a judge, Turbo C or Visual Studio supplies to a file that does not ask for it. */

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

#define scanf_s scanf
#define printf_s printf

#ifdef __cplusplus
#include <bits/stdc++.h>
using namespace std;
#endif
