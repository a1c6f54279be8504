#include "engine/turn.h"

#include "base/memory.h"
#include <limits.h>
#include <linux/futex.h>
#include <stdbool.h>
#include <sys/syscall.h>
#include <unistd.h>

/* About as long as a sleep and a wake take, so that little is lost when threads outnumber cores. */
enum { SPINS = 400 };

mc_turns mc_turns_new(size_t seat_count, size_t turn_count) {
    mc_turns turns = {mc_allocate(seat_count * sizeof(mc_seat)), seat_count};
    for (size_t i = 0; i < seat_count; i++) {
        turns.seats[i].chunk = MC_NO_CHUNK;
        turns.seats[i].passed = mc_allocate(turn_count * sizeof(uint64_t));
    }
    return turns;
}

void mc_turns_free(mc_turns *turns) {
    for (size_t i = 0; i < turns->seat_count; i++)
        mc_free(turns->seats[i].passed);
    mc_free(turns->seats);
}

static void announce(mc_seat *seat) {
    seat->changes++;
    if (seat->sleepers > 0)
        syscall(SYS_futex, &seat->changes, FUTEX_WAKE_PRIVATE, INT_MAX, NULL, NULL, 0);
}

static void relax(void) {
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("isb");
#endif
}

void mc_lock_soon(pthread_mutex_t *lock) {
    for (int i = 0; i < SPINS; i++) {
        if (pthread_mutex_trylock(lock) == 0)
            return;
        relax();
    }
    pthread_mutex_lock(lock);
}

static void await_change(mc_seat *seat, uint32_t seen) {
    for (int i = 0; i < SPINS; i++) {
        if (seat->changes != seen)
            return;
        relax();
    }
    seat->sleepers++;
    syscall(SYS_futex, &seat->changes, FUTEX_WAIT_PRIVATE, seen, NULL, NULL, 0);
    seat->sleepers--;
}

void mc_seat_take_chunk(mc_seat *seat, uint64_t chunk) {
    seat->chunk = chunk;
}

void mc_seat_drop_chunk(mc_seat *seat) {
    seat->chunk = MC_NO_CHUNK;
    announce(seat);
}

void mc_turn_pass(mc_seat *seat, size_t turn) {
    seat->passed[turn] = seat->chunk + 1;
    announce(seat);
}

/* Sleeping on the nearest chunk that is in the way means that each pass wakes one worker, not all. */
void mc_turn_wait(const mc_turns *turns, const mc_seat *seat, size_t turn) {
    uint64_t own = seat->chunk;
    for (;;) {
        mc_seat *nearest = NULL;
        uint64_t nearest_chunk = 0;
        uint32_t nearest_changes = 0;
        for (mc_seat *other = turns->seats; other < turns->seats + turns->seat_count; other++) {
            uint32_t changes = other->changes;
            uint64_t chunk = other->chunk;
            if (chunk < own && chunk >= nearest_chunk && other->passed[turn] <= chunk) {
                nearest = other;
                nearest_chunk = chunk;
                nearest_changes = changes;
            }
        }
        if (!nearest)
            return;
        await_change(nearest, nearest_changes);
    }
}
