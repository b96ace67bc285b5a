/* What driver.c shares with the unit that holds the user's code. It includes nothing, and each of its names
 * has a prefix, so that no name of the user's is taken. */

#ifndef QUEENS_DRIVER_H
#define QUEENS_DRIVER_H

/* Calls the function `name` with `*n`, unless `n` is null. Returns whether there is such a function. */
int queens_driver_call(const char* name, const int* n);
/* Sends on what the user's code has left in the buffer of `cout`. */
void queens_driver_flush(void);

int queens_driver_same(const char* one, const char* other);
void queens_driver_start(void);
/* Stops the clock. Given the result's address, the compiler cannot put off the work until later. */
void queens_driver_stop(const void* result);

/* These report the result, part by part. A list is its elements between `open` and `close`. */
void queens_driver_open(void);
void queens_driver_close(void);
void queens_driver_bool(int value);
void queens_driver_number(long double value);
/* The text ends at its first null character, or after `most` characters. */
void queens_driver_text(const char* text, unsigned long most);

#endif
