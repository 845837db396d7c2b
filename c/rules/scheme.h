/* What conditions can be said, and what the classes weigh: the same on every rank.

   A feature is a column cut into bins. A numeric feature has at most 255, and bin b holds the
   values above cut b - 1 and up to cut b. A nominal feature has a bin for each of its words. Each
   bin has a slot in a histogram, and so have the missing values of each feature, which come after
   its bins. */
#ifndef LAMARCK_RULES_SCHEME_H
#define LAMARCK_RULES_SCHEME_H

#include "base/transport.h"
#include "rules/induce.h"

typedef struct {
  uint32_t column;
  bool nominal;
  bool may_be_missing;
  uint32_t bins, first_slot;
  double *cuts;     /* padded with infinities to 255 */
  word_set words;   /* the commonest first */
  uint32_t *bin_of; /* for each word of the source's column, or NO_WORD */
} feature;

typedef struct {
  const table *source;
  feature *features;
  uint32_t feature_count, slots;
  word_set classes;      /* the commonest first */
  uint32_t *class_of;    /* for each word of the source's class column, or NO_WORD */
  uint32_t class_count;  /* at least 1 */
  double *class_weights; /* scaled so that all rows together weigh less than 2^31 */
  bool even;             /* whether all rows weigh the same */
  double mean_weight;    /* of a row */
  double unit;           /* the same, but weighted by weight: chance works in these units */
  int64_t rows;          /* of all ranks */
} scheme;

/* Every rank gives its own rows, which have a class. Some rank must have one. */
scheme *scheme_create(pool *owner, const table *source, const u32_vector *rows,
                      const induce_settings *settings, const transport *link);

/* The class of a row of the source, or NO_WORD if no rank learns from a row of that class. */
static inline uint32_t scheme_class(const scheme *of, uint32_t row) {
  return of->class_of[(size_t)of->source->columns[of->source->class_column].cells[row]];
}

static inline uint32_t scheme_weight(const scheme *of, uint32_t row) {
  double weight = of->class_weights[scheme_class(of, row)] * table_weight(of->source, row);
  return weight < 1 ? 1 : (uint32_t)weight;
}

/* The number of bins at which a condition can split the feature. */
static inline uint32_t feature_splits(const feature *of) {
  return of->bins - !of->nominal;
}

#endif
