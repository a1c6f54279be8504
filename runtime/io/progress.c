#include "io/progress.h"

#include "base/printable.h"
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum { BAR_WIDTH = 24, NAME_WIDTH = 28 };
static const double first_delay = 0.3, interval = 0.1;
static const char erase_line[] = "\r\033[K";

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static bool enabled, visible;
static double next_drawing;

double mc_clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void mc_progress_enable(void) {
    enabled = true;
    next_drawing = mc_clock_seconds() + first_delay;
}

bool mc_progress_enabled(void) {
    return enabled;
}

static void draw(const char *name, int64_t done, int64_t total) {
    mc_buffer line = {0};
    mc_buffer_append_string(&line, erase_line);
    mc_append_printable(&line, name, strlen(name), NAME_WIDTH);
    if (total > 0) {
        double share = done < total ? (double)done / (double)total : 1;
        mc_buffer_append_string(&line, " [");
        for (int i = 0; i < BAR_WIDTH; i++)
            mc_buffer_append_string(&line, i < share * BAR_WIDTH ? "#" : " ");
        mc_buffer_printf(&line, "] %3.0f%%", 100 * share);
    }
    mc_buffer_printf(&line, " %.1f MB", (double)done / 1e6);
    fputs(mc_buffer_string(&line), stderr);
    mc_buffer_free(&line);
}

void mc_progress_show(const char *name, int64_t done, int64_t total) {
    if (!enabled || pthread_mutex_trylock(&lock) != 0)
        return;
    double now = mc_clock_seconds();
    if (now >= next_drawing) {
        draw(name, done, total);
        visible = true;
        next_drawing = now + interval;
    }
    pthread_mutex_unlock(&lock);
}

void mc_progress_clear(void) {
    if (!enabled)
        return;
    pthread_mutex_lock(&lock);
    if (visible)
        fputs(erase_line, stderr);
    visible = false;
    next_drawing = mc_clock_seconds() + first_delay;
    pthread_mutex_unlock(&lock);
}
