#include "functions/regex/window.h"

#include "base/simd_overread.h"

static inline uint64_t bit_at(size_t position) {
    return UINT64_C(1) << (MC_WINDOW_SIZE - position);
}

static inline size_t first_position(uint64_t mask) {
    return (size_t)__builtin_clzll(mask);
}

/* The positions one character of the set before the given ones. The carry passes a character's later
   bytes. */
static inline uint64_t before_one(uint64_t positions, uint64_t set, uint64_t continues) {
    return ((positions << 1) + continues) & set;
}

/* The same for any count. The carry passes the whole run. */
static inline uint64_t before_any(uint64_t positions, uint64_t set, uint64_t continues) {
    uint64_t after = (set | continues) >> 1;
    return ((((positions & after) + after) ^ after) | positions) & ~continues;
}

static inline uint64_t before_run(const mc_regex_step *run, uint64_t positions, uint64_t set,
                                  uint64_t continues, uint64_t edge) {
    if (run->most == MC_ANY_COUNT)
        positions = before_any(positions, set, continues);
    else
        for (int count = run->least; count < run->most; count++)
            positions |= before_one(positions, set, continues);
    for (int count = 0; count < run->least; count++)
        positions = before_one(positions, set, continues) | edge;
    return positions;
}

/* Fills `reach`, from the positions where a match may end. `last` is the window's last position. The kinds
   are tested in turn, the commonest first, which is faster than a switch. */
static inline void pass_backward(mc_regex_window *window, uint64_t positions, uint64_t last) {
    const mc_regex_step *first = window->steps->step, *step = first + window->steps->count;
    uint64_t *reach = window->reach + window->steps->count;
    uint64_t edge = window->edge, continues = window->sets[MC_SET_CONTINUES];
    for (*reach = positions; step > first; *reach = positions) {
        step--;
        reach--;
        uint64_t set = window->sets[step->set];
        if (step->kind == MC_STEP_ONE) {
            positions = before_one(positions, set, continues) | edge;
        } else if (step->kind == MC_STEP_RUN) {
            positions = before_run(step, positions, set, continues, edge);
        } else if (step->kind == MC_STEP_FORK) {
            positions |= reach[step->distance];
        } else if (step->kind == MC_STEP_JUMP) {
            positions = reach[step->distance];
        } else if (step->kind <= MC_STEP_BOUNDARY) {
            positions &= edge | (step->kind == MC_STEP_START ? bit_at(0)
                                 : step->kind == MC_STEP_END ? last
                                                             : set ^ set >> 1);
        } else if (step->kind == MC_STEP_LOOP && positions & ~reach[step->distance]) {
            /* The body may follow itself, so it is passed again until that adds nothing. */
            reach += step->distance;
            step += step->distance;
            positions |= *reach;
        }
    }
}

/* False if it holds a byte that the sets are not sure of. */
static inline bool move_to(mc_regex_window *window, size_t start, bool must_end_text) {
    size_t rest = window->text.size - start, size = rest < MC_WINDOW_SIZE ? rest : MC_WINDOW_SIZE;
    const char *data = start > 0 ? window->text.data + start : window->text.data;
    uint64_t last = bit_at(size);
    window->start = start;
    window->edge = rest > size;
    window->steps->mark_sets(window->steps, mc_overreadable(window->arena, data, size, 64), -last << 1,
                             window->sets);
    if (window->sets[MC_SET_UNSURE])
        return false;
    pass_backward(window, must_end_text ? last : -last & ~window->sets[MC_SET_CONTINUES], last);
    return true;
}

static inline void attach(mc_regex_window *window, mc_arena *arena, const mc_regex_steps *steps,
                          mc_text text) {
    window->arena = arena;
    window->steps = steps;
    window->text = text;
}

mc_regex_answer mc_regex_window_matches(mc_arena *arena, const mc_regex_steps *steps, mc_text text) {
    mc_regex_window window;
    attach(&window, arena, steps, text);
    if (text.size > MC_WINDOW_SIZE || !move_to(&window, 0, true))
        return MC_REGEX_UNSURE;
    return window.reach[0] & bit_at(0) ? MC_REGEX_YES : MC_REGEX_NO;
}

bool mc_regex_window_open(mc_regex_window *window, mc_arena *arena, const mc_regex_steps *steps,
                          mc_text text) {
    attach(window, arena, steps, text);
    return (text.size <= MC_WINDOW_SIZE || steps->suits_long_text) && move_to(window, 0, false);
}

/* The position `count` characters on, or the window's last. */
static inline size_t advance(uint64_t continues, size_t position, size_t count) {
    if (!continues)
        return position + count < MC_WINDOW_SIZE ? position + count : MC_WINDOW_SIZE;
    for (; count > 0 && position < MC_WINDOW_SIZE; count--)
        position += 1 + first_position(~(continues << 1 << position));
    return position;
}

/* Where the run ends: at the nearest or the farthest of the positions from which the `rest` matches. */
static inline size_t after_run(const mc_regex_window *window, const mc_regex_step *run, size_t position,
                               uint64_t rest) {
    uint64_t continues = window->sets[MC_SET_CONTINUES];
    if (run->is_lazy) {
        position = advance(continues, position, run->least);
        return position + first_position(rest << position);
    }
    size_t end = position + first_position(~((window->sets[run->set] | continues) << position));
    if (run->most < MC_ANY_COUNT) {
        size_t limit = advance(continues, position, run->most);
        end = end < limit ? end : limit;
    }
    return end - (size_t)__builtin_ctzll(rest >> (MC_WINDOW_SIZE - end));
}

/* Fills `groups` with the match that starts at the position. False if it comes to the edge. */
static inline bool pass_forward(mc_regex_window *window, size_t position) {
    const mc_regex_steps *steps = window->steps;
    const uint64_t *reach = window->reach;
    size_t stop = MC_WINDOW_SIZE + !window->edge;
    for (size_t slot = 2; slot < steps->slot_count; slot++)
        window->groups[slot] = SIZE_MAX;
    window->groups[0] = window->start + position;
    for (size_t i = 0; i < steps->count && position < stop;) {
        const mc_regex_step *step = &steps->step[i];
        size_t other = i++ + (size_t)step->distance;
        if (step->kind == MC_STEP_RUN) {
            position = after_run(window, step, position, reach[i]);
        } else if (step->kind == MC_STEP_ONE) {
            position = advance(window->sets[MC_SET_CONTINUES], position, step->least);
            i += step->least - 1U;
        } else if (step->kind == MC_STEP_SAVE) {
            window->groups[step->slot] = window->start + position;
        } else if (step->kind == MC_STEP_JUMP) {
            i = other;
        } else if (step->kind == MC_STEP_FORK || step->kind == MC_STEP_AGAIN) {
            bool prefers_next = step->is_lazy == (step->kind == MC_STEP_AGAIN);
            bool can_have_it = reach[prefers_next ? i : other] & bit_at(position);
            i = can_have_it == prefers_next ? i : other;
        }
    }
    window->groups[1] = window->start + position;
    return position < stop;
}

mc_regex_answer mc_regex_window_find(mc_regex_window *window, size_t from) {
    for (;;) {
        size_t position = from - window->start;
        if (position <= MC_WINDOW_SIZE) {
            uint64_t starts = window->reach[0] << position;
            if (!starts)
                return MC_REGEX_NO;
            position += first_position(starts);
            if (pass_forward(window, position))
                return MC_REGEX_YES;
            if (position <= 1)
                return MC_REGEX_UNSURE;
            from = window->start + position;
        }
        if (!move_to(window, from - 1, false)) /* ^ and \b look at the byte before */
            return MC_REGEX_UNSURE;
    }
}
