#include "io/signals.h"

#include "base/task.h"
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

static const int requests_to_end[] = {SIGTERM, SIGINT, SIGHUP};

_Noreturn void mc_end_by_signal(int number) {
    enum { SHELL_OFFSET = 128 };
    static atomic_flag ending = ATOMIC_FLAG_INIT;
    sigset_t signals;
    sigfillset(&signals);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    while (atomic_flag_test_and_set(&ending))
        pause();
    mc_sweep();
    signal(number, SIG_DFL);
    sigdelset(&signals, number);
    pthread_sigmask(SIG_SETMASK, &signals, NULL);
    raise(number);
    _exit(SHELL_OFFSET + number); /* the first process of a container cannot kill itself */
}

void mc_handle_signals(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    for (size_t i = 0; i < sizeof requests_to_end / sizeof *requests_to_end; i++) {
        struct sigaction action;
        sigaction(requests_to_end[i], NULL, &action);
        if (action.sa_handler == SIG_IGN) /* as under nohup */
            continue;
        action = (struct sigaction){.sa_handler = mc_end_by_signal};
        sigaction(requests_to_end[i], &action, NULL);
    }
}
