/* The ways to call a C function. This comes before the user's code, out of the reach of its macros. */

#include "driver.h"

/* The judge's lists: `count` boards, each of `sizes[board]` rows, or of n if it gives no sizes. */
__attribute__((unused)) static void queens_driver_boards(const void* boards, int is_text, int count,
                                                         const int* sizes, int n) {
    int board, row;
    queens_driver_stop(boards);
    queens_driver_open();
    for (board = 0; board < count; board++) {
        queens_driver_open();
        for (row = 0; row < (sizes ? sizes[board] : n); row++) {
            if (is_text) {
                queens_driver_text(((char** const*)boards)[board][row], (unsigned long)-1);
            } else {
                queens_driver_number(((int* const*)boards)[board][row]);
            }
        }
        queens_driver_close();
    }
    queens_driver_close();
}

#define QUEENS_DRIVER_IS(value, type) __builtin_types_compatible_p(__typeof__(value), type)

#define QUEENS_DRIVER_OFFER(name, statements)             \
    if (queens_driver_same(queens_driver_name, #name)) { \
        if (queens_driver_n) {                            \
            queens_driver_start();                        \
            statements                                    \
        }                                                 \
        return 1;                                         \
    }

#define QUEENS_DRIVER_VOID(name) QUEENS_DRIVER_OFFER(name, name(*queens_driver_n);)

#define QUEENS_DRIVER_NUMBER(name)                                       \
    QUEENS_DRIVER_OFFER(name, {                                          \
        const long double queens_driver_result = name(*queens_driver_n); \
        queens_driver_stop(&queens_driver_result);                       \
        if (QUEENS_DRIVER_IS(name(0), _Bool)) {                          \
            queens_driver_bool(queens_driver_result != 0);               \
        } else {                                                         \
            queens_driver_number(queens_driver_result);                  \
        }                                                                \
    })

#define QUEENS_DRIVER_BOARDS(name, arguments)                                                      \
    QUEENS_DRIVER_OFFER(name, {                                                                    \
        int queens_driver_count = 0;                                                               \
        int* queens_driver_sizes = 0;                                                              \
        const void* const queens_driver_result = name arguments;                                   \
        queens_driver_boards(queens_driver_result, !QUEENS_DRIVER_IS(**name arguments, int),       \
                             queens_driver_count, queens_driver_sizes, *queens_driver_n);          \
    })

#define QUEENS_DRIVER_COUNTED(name) QUEENS_DRIVER_BOARDS(name, (*queens_driver_n, &queens_driver_count))

#define QUEENS_DRIVER_SIZED(name) \
    QUEENS_DRIVER_BOARDS(name, (*queens_driver_n, &queens_driver_count, &queens_driver_sizes))
