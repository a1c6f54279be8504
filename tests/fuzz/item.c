/* A libFuzzer target: any bytes are refused or converted, and a job that is called whole passes the
   checker. */
#include "compile.h"
#include "talend/import.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Conversion conversion = {.file = item_file("job_0.1.item"), .path = "job.map"};
    convert_item(&(Importer){0}, &conversion, (Bytes){pool_copy((const char *)data, size), size});
    if (!conversion.text == !conversion.fault)
        abort();
    if (conversion.text && conversion.is_whole &&
        !compile_job(source_of_text("job.map", conversion.text, strlen(conversion.text)), &(Diagnostics){0}))
        abort();
    pool_reset();
    return 0;
}
