/* Preloaded into a job, it spoils one call to the system: SABOTAGE="NAME N ACT" chooses the Nth call of that
   name, which fails, or kills or terminates the job. When that call comes, it creates the file SABOTAGE_MARK.
   With SABOTAGE_NO_TMPFILE, no file system has O_TMPFILE. */
#undef _FORTIFY_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

static char chosen_name[16], act[16];
static atomic_long calls_left;

__attribute__((constructor)) static void read_orders(void) {
    char count[16] = "0";
    const char *orders = getenv("SABOTAGE");
    if (orders)
        sscanf(orders, "%15s %15s %15s", chosen_name, count, act);
    calls_left = strtol(count, NULL, 10);
}

static bool spoils(const char *name, int cause) {
    if (strcmp(name, chosen_name) != 0 || --calls_left != 0)
        return false;
    const char *mark = getenv("SABOTAGE_MARK");
    if (mark)
        mknod(mark, S_IFREG | 0600, 0);
    if (strcmp(act, "fail") != 0) {
        raise(strcmp(act, "kill") == 0 ? SIGKILL : SIGTERM);
        return false;
    }
    errno = cause;
    return true;
}

static void stand_down(void) {
    calls_left = 0;
}

/* What runs after main, such as the saving of coverage counts, is not the job. Only a handler that main has
   registered runs before that. */
static void stand_down_at_exit(void) {
    static atomic_flag is_registered = ATOMIC_FLAG_INIT;
    if (!atomic_flag_test_and_set(&is_registered))
        atexit(stand_down);
}

#define REAL(name) (__extension__(__typeof__(&(name))) dlsym(RTLD_NEXT, #name))

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc has reserved names for them. */
int open(const char *path, int flags, ...) {
    va_list arguments;
    va_start(arguments, flags);
    mode_t mode = va_arg(arguments, mode_t);
    va_end(arguments);
    stand_down_at_exit();
    if ((flags & O_TMPFILE) == O_TMPFILE && getenv("SABOTAGE_NO_TMPFILE")) {
        errno = EOPNOTSUPP;
        return -1;
    }
    return spoils("open", EMFILE) ? -1 : REAL(open)(path, flags, mode);
}

ssize_t pread(int descriptor, void *buffer, size_t size, off_t offset) {
    return spoils("read", EIO) ? -1 : REAL(pread)(descriptor, buffer, size, offset);
}

/* Every write is short, too. */
ssize_t pwrite(int descriptor, const void *data, size_t size, off_t offset) {
    return spoils("write", ENOSPC) ? -1 : REAL(pwrite)(descriptor, data, size > 500 ? 500 : size, offset);
}

/* SQLite calls them by these names. */
int open64(const char *path, int flags, ...) __attribute__((alias("open")));
ssize_t pread64(int descriptor, void *buffer, size_t size, off64_t offset) __attribute__((alias("pread")));

ssize_t pwrite64(int descriptor, const void *data, size_t size, off64_t offset) {
    return spoils("write", ENOSPC) ? -1 : REAL(pwrite64)(descriptor, data, size, offset);
}

ssize_t sendfile(int to, int from, off_t *offset, size_t size) {
    return spoils("write", ENOSPC) ? -1 : REAL(sendfile)(to, from, offset, size);
}

/* The tests cut no power, so they need not wait for the disk. */
int fsync(int descriptor) {
    (void)descriptor;
    return spoils("sync", EIO) ? -1 : 0;
}

int fdatasync(int descriptor) {
    return fsync(descriptor);
}

/* A failure is the loss of the connection. */
ssize_t send(int socket, const void *data, size_t size, int flags) {
    if (spoils("send", EPIPE))
        shutdown(socket, SHUT_RDWR);
    return REAL(send)(socket, data, size, flags);
}

int close(int descriptor) {
    int result = REAL(close)(descriptor);
    return spoils("close", EIO) ? -1 : result;
}

int mkdir(const char *path, mode_t mode) {
    return spoils("mkdir", ENOSPC) ? -1 : REAL(mkdir)(path, mode);
}

int linkat(int from_folder, const char *from, int to_folder, const char *to, int flags) {
    return spoils("link", ENOSPC) ? -1 : REAL(linkat)(from_folder, from, to_folder, to, flags);
}

int rename(const char *from, const char *to) {
    return spoils("rename", EIO) ? -1 : REAL(rename)(from, to);
}

#ifdef SPOIL_ALLOCATIONS
void *malloc(size_t size) {
    static void *(*real)(size_t);
    real = real ? real : REAL(malloc);
    return spoils("allocate", ENOMEM) ? NULL : real(size);
}

void *calloc(size_t count, size_t size) {
    static void *(*real)(size_t, size_t);
    real = real ? real : REAL(calloc);
    return spoils("allocate", ENOMEM) ? NULL : real(count, size);
}

void *realloc(void *memory, size_t size) {
    static void *(*real)(void *, size_t);
    real = real ? real : REAL(realloc);
    return spoils("allocate", ENOMEM) ? NULL : real(memory, size);
}
#endif
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
