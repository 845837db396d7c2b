/* What the columns of a table turn out to hold. */
#ifndef LAMARCK_TABLE_JUDGE_H
#define LAMARCK_TABLE_JUDGE_H

#include "table/reader.h"

/* After a first reading: marks the columns whose numbers must be read again as words, because there
   are words among them or their decimal mark may have been mistaken. Returns whether there are any.
 */
bool judge_numbers(reader *from);

/* Makes a column of amounts or dates ordered, and rejects a few words among those. */
void judge_words(const reader *from, uint32_t index);

#endif
