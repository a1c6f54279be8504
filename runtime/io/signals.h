/* How a job ends when it is told to: it removes its unfinished files, and the old outputs stay. */
#ifndef MC_IO_SIGNALS_H
#define MC_IO_SIGNALS_H

/* Also turns a closed pipe and a file past its size limit into errors of the write. */
void mc_handle_signals(void);

_Noreturn void mc_end_by_signal(int number);

#endif
