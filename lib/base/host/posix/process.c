/* SPDX-License-Identifier: MIT */
#include "lib/base/host/process.h"

#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/auxv.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "lib/base/host/files.h"

int host_main(int (*run)(int argc, char **argv, void *context), int argc, char **argv,
              void *context) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    /* A heap of its own for the second thread would reserve more than a tight `ulimit -v` allows.
     */
    mallopt(M_ARENA_MAX, 1);
    /* Fresh pages are slow to get, so freed ones are kept. The heap grows in steps that the second
     * thread can prepare, and holds all but the largest blocks. */
    mallopt(M_TRIM_THRESHOLD, 32 << 20);
    mallopt(M_TOP_PAD, 256 << 10);
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
    return run(argc, argv, context);
}

unsigned host_process_number(void) {
    return (unsigned)getpid();
}

/* The kernel's note of the path is there even where /proc is not, but a relative one fails once the
 * working folder has changed. */
const char *host_program_path(struct arena *arena) {
    const char *path = (const char *)getauxval(AT_EXECFN); // NOLINT(performance-no-int-to-ptr)
    const char *lasting = path && *path != '/' ? host_real_path("/proc/self/exe", arena) : NULL;
    return lasting || !path ? lasting : host_real_path(path, arena);
}

double host_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

bool host_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

bool host_wait_for_input(FILE *stream, double seconds) {
    return poll(&(struct pollfd){.fd = fileno(stream), .events = POLLIN}, 1,
                seconds > 0 ? (int)(seconds * 1000) : 0) > 0;
}

void host_hand_over(const char *path, char *const *words) {
    execv(path, words);
}

/* The program gets no input, which may be an editor's messages, and no signal that we hold back. */
int host_run_into(const char *const *words, FILE *out, FILE *errors) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    if (out)
        posix_spawn_file_actions_adddup2(&actions, fileno(out), STDOUT_FILENO);
    if (errors)
        posix_spawn_file_actions_adddup2(&actions, fileno(errors), STDERR_FILENO);
    posix_spawnattr_t attributes;
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    pid_t child;
    errno = posix_spawnp(&child, words[0], &actions, &attributes, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    int status = 0;
    if (errno || TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) < 0)
        return -1;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

/* Returns the connection, or -1. */
static int accept_one(int listener, uint16_t port, void (*listening)(uint16_t port)) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    const int on = 1;
    if (setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) != 0 ||
        setsockopt(listener, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) != 0 ||
        bind(listener, (struct sockaddr *)&address, size) != 0 || listen(listener, 1) != 0 ||
        getsockname(listener, (struct sockaddr *)&address, &size) != 0)
        return -1;
    listening(ntohs(address.sin_port));
    return accept(listener, NULL, NULL);
}

bool host_accept(uint16_t port, void (*listening)(uint16_t port), FILE **in, FILE **out) {
    const int listener = socket(AF_INET, SOCK_STREAM, 0);
    const int connection = listener < 0 ? -1 : accept_one(listener, port, listening);
    *in = connection < 0 ? NULL : fdopen(connection, "r");
    *out = *in ? fdopen(dup(connection), "w") : NULL;
    const int cause = errno;
    if (listener >= 0)
        close(listener);
    if (*in && !*out)
        fclose(*in);
    errno = cause;
    return *out;
}
