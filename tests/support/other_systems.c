/* Preloaded, this makes Linux refuse what macOS, older kernels and some cluster file systems refuse. */

#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <poll.h>
#include <stdarg.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static int refuse(int error) {
    errno = error;
    return -1;
}

/* As on Lustre with `noflock`. */
int flock(int file, int operation) {
    (void)file, (void)operation;
    return refuse(ENOSYS);
}

int fsync(int file) {
    struct stat status;
    return fstat(file, &status) == 0 && S_ISDIR(status.st_mode) ? refuse(EINVAL) : (int)syscall(SYS_fsync, file);
}

/* As on macOS, once the other end has closed. The pause gives it time to. */
int setsockopt(int file, int level, int name, const void* value, socklen_t length) {
    struct pollfd state = {file, 0, 0};
    return poll(&state, 1, 30) > 0 ? refuse(EINVAL) : (int)syscall(SYS_setsockopt, file, level, name, value, length);
}

/* As on a kernel without Landlock, whose three calls have these numbers on every processor. */
long syscall(long number, ...) {
    long (*real)(long, ...);
    long words[6];
    va_list rest;
    va_start(rest, number);
    for (int index = 0; index < 6; index++) {
        words[index] = va_arg(rest, long);
    }
    va_end(rest);
    *(void**)&real = dlsym(RTLD_NEXT, "syscall");
    if (number >= 444 && number <= 446) {
        return refuse(ENOSYS);
    }
    return real(number, words[0], words[1], words[2], words[3], words[4], words[5]);
}
