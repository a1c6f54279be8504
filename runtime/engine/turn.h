/* Puts chunks in order at chosen points, called turns. A chunk waits only for earlier chunks, and one that
   has nothing to do at a turn passes it without waiting. */
#ifndef MC_ENGINE_TURN_H
#define MC_ENGINE_TURN_H

#include <pthread.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

/* What one worker shows to the others. */
typedef struct mc_seat {
    _Atomic uint64_t chunk;   /* the one in hand, or MC_NO_CHUNK */
    _Atomic uint64_t *passed; /* for each turn, the number after that of the last chunk that passed it */
    _Atomic uint32_t changes, sleepers;
    char padding[104]; /* seats share no cache line */
} mc_seat;

#define MC_NO_CHUNK UINT64_MAX

typedef struct mc_turns {
    mc_seat *seats;
    size_t seat_count;
} mc_turns;

mc_turns mc_turns_new(size_t seat_count, size_t turn_count);
void mc_turns_free(mc_turns *turns);

/* Chunks must be taken in their order, under one lock. */
void mc_seat_take_chunk(mc_seat *seat, uint64_t chunk);
void mc_seat_drop_chunk(mc_seat *seat); /* passes every turn */

void mc_turn_wait(const mc_turns *turns, const mc_seat *seat, size_t turn);
void mc_turn_pass(mc_seat *seat, size_t turn);

/* For a lock that is mostly held for less time than a sleep takes. */
void mc_lock_soon(pthread_mutex_t *lock);

#endif
