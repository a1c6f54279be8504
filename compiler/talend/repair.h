/* Asks the checker where a converted job does not yet do as Java does, and mends it there: `!` where Java
   would throw on null, `?? "null"` where it would print one. What is still an error gets a comment. */
#ifndef MAPC_TALEND_REPAIR_H
#define MAPC_TALEND_REPAIR_H

/* The draft holds the marks of importer.h, and the result none. */
const char *repaired(const char *path, const char *draft);

#endif
