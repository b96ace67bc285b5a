/* Speaks the plug-in protocol for a C or C++ file. It is compiled in that file's language and standard. */

/* With this, MinGW prints long numbers as the standard says. */
#define __USE_MINGW_ANSI_STDIO 1

#include "driver.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#ifdef _WIN32
#include <windows.h>
#define NULL_DEVICE "NUL"

static long long nanoseconds(void) {
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return (long long)(1e9L * ticks.QuadPart / rate.QuadPart);
}
#else
#define NULL_DEVICE "/dev/null"

static long long nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}
#endif

#define MARK "\x1e"

static FILE* requests;
static FILE* replies;

/* The call in progress. */
static struct {
    long long start;
    int is_listing;  /* `list` was asked. */
    int has_result;  /* The clock has been stopped. */
    int is_in_rows;  /* Each element of the result gets a line. */
    int depth;       /* How many lists are open. */
    int needs_comma; /* The innermost list has an element. */
} call;

/* Runs before the constructors of the user's globals, which may read or reopen the standard streams. */
__attribute__((constructor(101))) static void keep_streams(void) {
    requests = fdopen(dup(STDIN_FILENO), "r");
    replies = fdopen(dup(STDOUT_FILENO), "w");
    if (!requests || !replies || !freopen(NULL_DEVICE, "r", stdin)) {
        abort();
    }
}

static void flush_users_streams(void) {
    queens_driver_flush();
    fflush(stdout);
}

int queens_driver_same(const char* one, const char* other) { return strcmp(one, other) == 0; }

void queens_driver_start(void) { call.start = nanoseconds(); }

void queens_driver_stop(const void* result) {
    const long long time_taken = nanoseconds() - call.start;
    (void)result;
    flush_users_streams();
    fprintf(replies, MARK "time %lld", time_taken);
    call.has_result = 1;
}

static void begin_value(void) {
    if (call.depth == call.is_in_rows) {
        fputs(call.is_in_rows ? "\n" MARK "rows " : "\n" MARK "returned ", replies);
    } else if (call.needs_comma) {
        fputc(',', replies);
    }
    call.needs_comma = 1;
}

void queens_driver_open(void) {
    if (call.depth == 0 && call.is_listing) {
        call.is_in_rows = 1;
    } else {
        begin_value();
        fputc('[', replies);
    }
    call.depth++;
    call.needs_comma = 0;
}

void queens_driver_close(void) {
    if (call.depth > call.is_in_rows) {
        fputc(']', replies);
    }
    call.depth--;
    call.needs_comma = 1;
}

void queens_driver_bool(int value) {
    begin_value();
    fputs(value ? "true" : "false", replies);
}

void queens_driver_number(long double value) {
    begin_value();
    fprintf(replies, "%.21Lg", value);
}

void queens_driver_text(const char* text, unsigned long most) {
    begin_value();
    fputc('"', replies);
    for (; text && most > 0 && *text; text++, most--) {
        if ((unsigned char)*text < ' ' || *text == '"' || *text == '\\') {
            fprintf(replies, "\\u%04x", (unsigned)*text);
        } else {
            fputc(*text, replies);
        }
    }
    fputc('"', replies);
}

int main(int argc, char** argv) {
    char task[16];
    int n;
    if (argc != 3) {
        return EXIT_FAILURE;
    }
    flush_users_streams();
    fprintf(replies, MARK "queens-plugin 1\n" MARK "tasks%s%s\n" MARK "ready\n",
            queens_driver_call(argv[1], NULL) ? " list" : "",
            queens_driver_call(argv[2], NULL) ? " count" : "");
    while (fflush(replies) == 0 && fscanf(requests, " size %d %15s", &n, task) == 2) {
        memset(&call, 0, sizeof call);
        call.is_listing = queens_driver_same(task, "list");
        queens_driver_call(call.is_listing ? argv[1] : argv[2], &n);
        if (!call.has_result) {
            queens_driver_stop(NULL);
            fputs("\n" MARK "returned null", replies);
        }
        /* A destructor may have printed since. That goes between two whole lines. */
        fputc('\n', replies);
        fflush(replies);
        flush_users_streams();
        fputs(MARK "done\n", replies);
    }
    return EXIT_SUCCESS;
}
