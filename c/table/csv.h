/* Tables of separated values. */
#ifndef LAMARCK_TABLE_CSV_H
#define LAMARCK_TABLE_CSV_H

#include "table/reader.h"

/* Reads up to the first row. */
void csv_header(reader *from);

/* Reads the rows of the window. */
void csv_rows(reader *from);

/* Rejects what only the whole text shows to be wrong. */
void csv_finish(const reader *from);

#endif
