#include "toolchain/zones.h"

#include "support/failure.h"
#include "support/files.h"
#include "toolchain/cache.h"
#include "values/dates/zone.h"
#include <string.h>

const char *write_embedded_zones(void) {
    if (!file_exists(MC_ZONE_FOLDER))
        fail(EXIT_ENVIRONMENT, "a static build needs " MC_ZONE_FOLDER ": install the package tzdata");
    /* In a section of its own, which the linker drops from a job that names no zone. */
    Strings lines = {0}, names = files_under(MC_ZONE_FOLDER);
    PUSH(lines, ".file \"zones.s\"\n.section .note.GNU-stack,\"\",%progbits\n"
                ".section .rodata.mc_embedded_zones,\"a\"\n.globl mc_embedded_zones\nmc_embedded_zones:");
    FOR_EACH (name, names)
        if (mc_is_zone_name((mc_text){.data = name, .size = strlen(name)}))
            PUSH(lines, pool_printf(".asciz \"%s\"\n.4byte 2f - 1f\n1: .incbin \"" MC_ZONE_FOLDER "/%s\"\n2:",
                                    name, name));
    PUSH(lines, ".byte 0\n");
    const char *path = workspace_file("zones.s");
    write_text_file(path, join_strings(lines, "\n"));
    return path;
}
