/* Each reads all of a sample of one format, and adds what it finds to the starter. */
#ifndef MAPC_INFER_FORMATS_H
#define MAPC_INFER_FORMATS_H

#include "infer/infer.h"
#include "infer/starter.h"

void infer_csv(const Sample *sample, Starter *starter);
void infer_xlsx(const Sample *sample, Starter *starter);
void infer_json(const Sample *sample, Starter *starter);
void infer_jsonl(const Sample *sample, Starter *starter);
void infer_xml(const Sample *sample, Starter *starter);
void infer_xsd(const Sample *sample, Starter *starter);
void infer_x12(const Sample *sample, Starter *starter);
void infer_edifact(const Sample *sample, Starter *starter);
void infer_database(const Sample *sample, Starter *starter);

/* The connection for a server's address, such as "postgres"; NULL for a path. */
const char *server_format(const char *address);

#endif
