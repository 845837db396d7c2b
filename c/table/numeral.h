/* Numbers from text, correctly rounded and the same in every locale. */
#ifndef LAMARCK_TABLE_NUMERAL_H
#define LAMARCK_TABLE_NUMERAL_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Whether the whole text is a finite decimal number. */
bool numeral_value(const char *text, size_t size, double *value);

#ifdef __cplusplus
}
#endif

#endif
