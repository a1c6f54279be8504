#include "formats/tree/survey.h"

#include "base/memory.h"
#include <string.h>

typedef struct mc_tree_finding {
    bool held, scope_held;
    char *near_miss, *wrapper; /* messages, for when the one or the other is never held */
} finding;

/* It frees the message. */
static void keep_lowest(char **kept, mc_buffer *message) {
    const char *text = mc_buffer_string(message);
    if (!*kept || strcmp(text, *kept) < 0) {
        mc_free(*kept);
        *kept = mc_duplicate(text, message->size);
    }
    mc_buffer_free(message);
}

static void add_finding(finding *found, const mc_tree_route *route) {
    mc_buffer message = {0};
    found->held |= route->held;
    found->scope_held |= route->scope->held;
    if (route->near_miss) {
        mc_buffer_printf(&message, "no record holds \"%.*s\" for the field %s, but %s", (int)route->name.size,
                         route->name.data, route->member->field->name, route->near_miss);
        keep_lowest(&found->near_miss, &message);
    }
    if (*route->scope->inner_path && !route->next_in_scope) {
        message = (mc_buffer){0};
        mc_buffer_printf(&message,
                         "no record holds \"%.*s\" or a field beside it, but \"%s\" in their place does; add "
                         "that level to the schema, or to `record` if it holds the records",
                         (int)route->name.size, route->name.data, route->scope->inner_path);
        keep_lowest(&found->wrapper, &message);
    }
}

void mc_tree_survey_add(mc_tree_survey *survey, const mc_tree_names *names) {
    pthread_mutex_lock(&survey->lock);
    if (!survey->findings) {
        survey->count = names->route_count;
        survey->findings = mc_allocate((survey->count + 1) * sizeof(finding));
    }
    finding *found = survey->findings;
    for (const mc_tree_route *route = names->routes; route; route = route->next)
        add_finding(found++, route);
    pthread_mutex_unlock(&survey->lock);
}

void mc_tree_survey_check(const mc_tree_survey *survey, mc_task *task, const char *flow) {
    for (size_t i = 0; i < survey->count; i++) {
        const finding *found = &survey->findings[i];
        if (found->near_miss && !found->held)
            mc_stop(task, MC_BAD_DATA, "input %s: %s", flow, found->near_miss);
        if (found->wrapper && !found->scope_held)
            mc_stop(task, MC_BAD_DATA, "input %s: %s", flow, found->wrapper);
    }
}

void mc_tree_survey_free(mc_tree_survey *survey) {
    for (size_t i = 0; i < survey->count; i++) {
        mc_free(survey->findings[i].near_miss);
        mc_free(survey->findings[i].wrapper);
    }
    mc_free(survey->findings);
}
