/* Tables in Weka's format. */
#ifndef LAMARCK_TABLE_ARFF_H
#define LAMARCK_TABLE_ARFF_H

#include "table/reader.h"

bool arff_begins(scanner input);

/* Reads up to the first row. */
void arff_header(reader *from);

/* Reads the rows of the window. */
void arff_rows(reader *from);

#endif
