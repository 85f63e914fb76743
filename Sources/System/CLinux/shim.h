// Linux calls that Swift's Glibc module leaves out, because they are variadic or GNU extensions.
#pragma once
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/xattr.h>
#include <unistd.h>

static inline int shelf_pipe(int ends[2]) { return (int)syscall(SYS_pipe2, ends, O_CLOEXEC); }

static inline int shelf_accept(int listener) { return (int)syscall(SYS_accept4, listener, 0, 0, O_CLOEXEC); }

// Two files change names. 2 is RENAME_EXCHANGE.
static inline int shelf_exchange(const char *one, const char *other) {
    return (int)syscall(SYS_renameat2, AT_FDCWD, one, AT_FDCWD, other, 2);
}

extern int posix_spawn_file_actions_addclosefrom_np(posix_spawn_file_actions_t *actions, int first);

static inline int shelf_signal_when_parent_dies(int signal) { return prctl(PR_SET_PDEATHSIG, signal); }

static inline int shelf_window_size(int descriptor, struct winsize *size) {
    return ioctl(descriptor, TIOCGWINSZ, size);
}

static inline int shelf_share_lock_without_waiting(int descriptor) { return flock(descriptor, LOCK_SH | LOCK_NB); }
static inline int shelf_lock_without_waiting(int descriptor) { return flock(descriptor, LOCK_EX | LOCK_NB); }

static inline int shelf_usable_cores(void) {
    unsigned long mask[16] = {0};
    if (syscall(SYS_sched_getaffinity, 0, sizeof mask, mask) < 0) return (int)sysconf(_SC_NPROCESSORS_ONLN);
    int count = 0;
    for (int word = 0; word < 16; word++) count += __builtin_popcountl(mask[word]);
    return count;
}

extern int pthread_attr_setaffinity_np(pthread_attr_t *attributes, size_t size, const cpu_set_t *cores);

// A thread with these attributes runs on any usable core but the caller's, if there is another.
static inline void shelf_avoid_this_core(pthread_attr_t *attributes) {
    unsigned long mask[16] = {0};
    const unsigned bits = 8 * sizeof *mask;
    unsigned core = 0;
    if (syscall(SYS_sched_getaffinity, 0, sizeof mask, mask) < 0 || syscall(SYS_getcpu, &core, 0, 0) < 0) return;
    if (core >= 8 * sizeof mask || shelf_usable_cores() < 2) return;
    mask[core / bits] &= ~(1UL << core % bits);
    pthread_attr_setaffinity_np(attributes, sizeof mask, (const cpu_set_t *)mask);
}

// Without SA_RESTART, so that the signal also ends a blocking read.
static inline void shelf_handle_signal(int signal, void (*handler)(int)) {
    struct sigaction action = {0};
    action.sa_handler = handler;
    sigaction(signal, &action, 0);
}

static inline int shelf_is_ignored(int signal) {
    struct sigaction action;
    return sigaction(signal, 0, &action) == 0 && action.sa_handler == SIG_IGN;
}

static inline void shelf_repeat_alarm(long microseconds) {
    setitimer(ITIMER_REAL, &(struct itimerval){{0, microseconds}, {0, microseconds}}, 0);
}

// Gives an open file the owner, group, mode and access list of another, as far as this user and the disk allow.
static inline void shelf_copy_access(const char *model, int file) {
    const char *name = "system.posix_acl_access";
    struct stat facts;
    if (stat(model, &facts) != 0) return;
    int keepsGroup = fchown(file, facts.st_uid, facts.st_gid) == 0 || fchown(file, (uid_t)-1, facts.st_gid) == 0;
    char list[4096];
    ssize_t length = getxattr(model, name, list, sizeof list);
    if (length > 0) fsetxattr(file, name, list, (size_t)length, 0);
    else fremovexattr(file, name);
    // What one group was allowed is not handed to another.
    fchmod(file, facts.st_mode & (keepsGroup ? 0777 : 0707));
}

// Caps the heap, never above a limit that is already set, and turns core dumps off.
static inline void shelf_limit_memory(unsigned long bytes) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_DATA, &limit) == 0 && limit.rlim_cur > bytes) {
        setrlimit(RLIMIT_DATA, &(struct rlimit){bytes, bytes});
    }
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

// Has the kernel provide the pages of the globals at once. Most would else fault twice: when read, and when written.
static inline void shelf_populate_globals(void) {
    extern char __bss_start[], _end[];
    char *start = (char *)((uintptr_t)__bss_start & -(uintptr_t)getpagesize());
    // 23 is MADV_POPULATE_WRITE, which Linux refuses before 5.14.
    madvise(start, (size_t)(_end - start), 23);
}

// Asks for the heap's next 8 MB in huge pages, where the kernel has them. Each saves 511 page faults.
static inline void shelf_prefer_huge_pages(void) {
    const size_t page = 2 << 20, size = 4 * page;
    // Once a mapped block has been freed, glibc takes blocks of that size from the heap, and keeps them when they are free.
    static char *volatile block;
    block = malloc(size + page);
    free(block);
    block = malloc(size + page);
    if (!block) return;
    size_t gap = -(uintptr_t)block & (page - 1);
    madvise(block + gap, size, MADV_HUGEPAGE);
    // What lies before the first huge page stays taken, and is never touched.
    block = realloc(block, gap + 1);
}
