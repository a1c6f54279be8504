/* A pattern on the first line, and a text after it. What is read lies in range, and a pattern's quick way
   reads and writes as its general way does. */
#include "base/memory.h"
#include "values/calendar.h"
#include "values/dates/pattern_parts.h"
#include "values/text.h"
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The value, and what it is written as; or no text if it is refused. */
static mc_opt_text rewrite(mc_task *task, const mc_date_pattern *pattern, mc_text text, mc_datetime *value) {
    *value = mc_date_pattern_parse(task, pattern, text);
    if (mc_recover(task))
        return (mc_opt_text){0};
    mc_text written = mc_date_pattern_format(task, pattern, *value);
    if (task->failed || !mc_datetime_in_range(*value))
        abort();
    return mc_some_text(written);
}

static void compare_ways(mc_task *task, mc_date_pattern *pattern, mc_text text) {
    size_t layout_size = pattern->layout.size;
    mc_datetime quick_value, general_value;
    mc_opt_text quick = rewrite(task, pattern, text, &quick_value);
    pattern->layout.size = 0;
    mc_opt_text general = rewrite(task, pattern, text, &general_value);
    pattern->layout.size = layout_size;
    if (quick.present != general.present ||
        (quick.present && (quick_value != general_value || !mc_text_equals(quick.value, general.value))))
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *start = (const char *)data, *line_end = memchr(start, '\n', size);
    if (!line_end)
        return 0;
    mc_task task = {0};
    mc_text source = {start, (size_t)(line_end - start)}, text = {line_end + 1, size - source.size - 1};
    source.data = mc_text_to_string(&task, source);
    mc_date_pattern *pattern = task.failed ? NULL : mc_date_pattern_compile(&task, source);
    if (pattern) {
        compare_ways(&task, pattern, text);
        mc_datetime any_time = (mc_datetime)size * 7919 * 104729 * 1299709 % (MC_LAST_DATE * MC_DAY);
        compare_ways(&task, pattern, mc_date_pattern_format(&task, pattern, any_time));
    }
    mc_moment moment;
    if (!mc_moment_read(text, &moment) && !mc_datetime_in_range(mc_moment_value(&task, moment)))
        abort();
    mc_free(pattern);
    mc_task_free(&task);
    return 0;
}
