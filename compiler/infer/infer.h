/* From a sample of data to a job that reads it and passes its rows through. */
#ifndef MAPC_INFER_INFER_H
#define MAPC_INFER_INFER_H

typedef enum HeaderChoice { HEADER_GUESSED, HEADER_PRESENT, HEADER_ABSENT } HeaderChoice;

/* What is NULL is found out from the sample. */
typedef struct Sample {
    const char *path; /* or a database's address */
    const char *format, *encoding, *separator, *record, *sheet, *table;
    HeaderChoice header;
} Sample;

/* The formatted job. A sample that no job can read without loss ends the process with a message. */
const char *infer_job(const Sample *sample);

#endif
