/* Stands in for the console of Turbo C. There is no screen to clear, and a key is always pressed. */

#ifndef QUEENS_DRIVER_CONIO_H
#define QUEENS_DRIVER_CONIO_H

static __inline__ void clrscr(void) {}
static __inline__ int getch(void) { return '\r'; }
static __inline__ int getche(void) { return '\r'; }
static __inline__ int _getch(void) { return '\r'; }

#endif
