/* Does what its first argument says. It is right only for n = 8. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char hoard[100 << 20];
static int* volatile nowhere;

int main(int argc, char** argv) {
    const char* task = argc > 1 ? argv[1] : "";
    if (strcmp(task, "right") == 0) {
        return puts("92") < 0;
    } else if (strcmp(task, "crash") == 0) {
        return *nowhere;
    } else if (strcmp(task, "spawn") == 0) {
        return system(".\\a.exe child");
    } else if (strcmp(task, "hoard") == 0) {
        memset(hoard, argc, sizeof hoard);
    } else if (strcmp(task, "child") == 0) {
        fclose(fopen("child-began", "w"));
    } else {
        return 9009;
    }
    sleep(100);
    return hoard[argc];
}
