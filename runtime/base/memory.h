/* Heap memory. Running out ends the process through mc_die, so no caller checks for NULL. */
#ifndef MC_BASE_MEMORY_H
#define MC_BASE_MEMORY_H

#include <stddef.h>

void *mc_allocate(size_t size); /* zeroed */
void *mc_reallocate(void *memory, size_t size);
void mc_free(void *memory);
char *mc_duplicate(const char *data, size_t size); /* adds a NUL */
void *mc_or_die(void *memory);                     /* for what a library has allocated */

/* For fresh memory that is about to be filled: one call to the kernel is cheaper than a fault for each
   page. */
void mc_expect_writes(void *start, size_t size);

#endif
