/* Tables, and reading them from CSV and ARFF text.

   A table is stored by columns. A cell is a double: the number or the instant in an ordered column,
   the index of a word in a nominal one, and NaN where the value is missing. Once read, a table
   never changes, so any number of threads may use it. */
#ifndef LAMARCK_TABLE_TABLE_H
#define LAMARCK_TABLE_TABLE_H

#include <stdbool.h>

#include "base/pool.h"
#include "table/words.h"

enum { TABLE_MAX_COLUMNS = 100000, TABLE_MAX_ROWS = 1000000000 };

#define NO_COLUMN UINT32_MAX

/* What the cells of a column that is not nominal measure. */
typedef enum {
  SCALE_NUMBER,
  SCALE_DATE, /* seconds since 1970 began, in UTC */
  SCALE_TIME  /* seconds since midnight */
} scale;

/* Of the three numbers in a date such as 01/02/03. */
typedef enum {
  DAY_FIRST,
  MONTH_FIRST,
  YEAR_FIRST,
  DATE_ORDERS,
  ANY_ORDER = DATE_ORDERS
} date_order;

typedef struct {
  bool nominal;
  bool declared; /* nominal, by ARFF or by an option */
  scale scale;
  bool has_unit; /* its numbers are money or percentages */
  double *cells;
  word_set words;
  uint32_t mixed_line; /* if it is nominal because of words among numbers: where the first stands */
} column;

typedef struct {
  word_set names; /* name i is that of column i */
  column *columns;
  uint32_t width, rows;
  uint32_t *lines;       /* where each row starts */
  double *weights;       /* of the rows; NULL if each weighs 1 */
  uint32_t class_column; /* nominal, unless it is yet to be cut into ranges; NO_COLUMN for none */
} table;

static inline double table_weight(const table *data, uint32_t row) {
  return data->weights ? data->weights[row] : 1;
}

/* Why a text is not a table. The cause is a string constant. */
typedef struct {
  const char *cause;
  uint32_t line;
  span column, value;
  size_t found, expected;
} table_flaw;

typedef struct {
  enum { CLASS_LAST, CLASS_NAMED, CLASS_NONE } class_choice;
  span class_name;
  bool measured_class;    /* its cells decide what it holds, as those of any other column do */
  word_set nominal;       /* columns that are nominal whatever they hold */
  word_set missing;       /* what marks a missing value, besides nothing and a question mark */
  word_set usual_missing; /* words that mark one too, unless ARFF declares them */
  word_set *own_words;    /* for each of `nominal`, those of these that are values there too */
  word_set singled_out;   /* the only columns that matter, or the only ones that do not */
  bool only_those_matter; /* the values of a column that does not matter are not judged */
  char separator;         /* 0 to find it out */
  bool headless;
  enum { COMMA_UNSTATED, COMMA_GROUPS, COMMA_DECIMAL } comma; /* where a column leaves it open */
  date_order date_order;                                      /* likewise */
  bool doubt_numeric;                 /* judge a column that ARFF declares numeric as one of CSV */
  void (*reject)(const table_flaw *); /* aborts the job */
} table_format;

/* UTF-8 text, which is fetched a window at a time. The header must lie in the first window. */
typedef struct {
  size_t size, window;
  void (*fetch)(const void *context, size_t offset, size_t count, char *to);
  const void *context;
} table_text;

/* The bytes must outlive the result. */
table_text table_text_in_memory(span bytes, size_t window_size);

/* The table is allocated in `owner`. */
table *table_read(pool *owner, pool *scratch, table_text text, const table_format *format);

/* Makes a numeric column nominal. The numbers above cut i - 1 and up to cut i get name i. */
void column_cut(table *data, uint32_t index, const double *cuts, word_set names);

/* The share of distinct values in a nominal column, or among the first thousand of a numeric one if
   they are whole; else 0. */
double column_variety(const table *data, uint32_t index, pool *scratch);

/* Whether a column numbers the rows: in even steps, or in any order with few gaps. */
bool column_counts_rows(const table *data, uint32_t index, pool *scratch);

#endif
