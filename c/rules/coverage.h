/* One thread's room for counting examples. With a transport of several ranks every count is over
   all ranks' examples, so that the ranks, making the same calls, reach the same decisions. */
#ifndef LAMARCK_RULES_COVERAGE_H
#define LAMARCK_RULES_COVERAGE_H

#include "base/job.h"
#include "base/rng.h"
#include "rules/examples.h"

/* The weight of some positive examples in the high half, and of some negative ones in the low.
   Tallies are added and subtracted as integers. A histogram has one for each slot. */
typedef int64_t tally;

static inline int64_t positive(tally of) {
  return of >> 32;
}

static inline int64_t negative(tally of) {
  return of & UINT32_MAX;
}

static inline int64_t net(tally of) {
  return positive(of) - negative(of);
}

typedef struct {
  const examples *data;
  const induce_settings *settings;
  const transport *link;
  pool *memory;
  int64_t total_weight;
  /* What a rule is judged by: covering a positive mends an error, covering a negative makes one. */
  limb *positives, *negatives;
  limb *covered, *nearly, *spare;
  limb *meeting;                   /* a set for each condition of a rule */
  tally *histogram, *wider;        /* each with its total in one more slot */
  VECTOR(limb) covers, right_from; /* a set for each rule of a list; see coverage_errors() */
  limb *reaching, *right;
  int64_t *class_weights;
  limb *words;         /* a draft of a set of bins */
  VECTOR(limb *) sets; /* those that conditions use, each once */
  word_set set_keys;   /* their bytes */
} coverage;

coverage *coverage_create(pool *owner, const examples *data, const induce_settings *settings,
                          const transport *link);

int64_t coverage_weigh(const coverage *coverage, const limb *set);

/* The positives and negatives in a set. */
tally coverage_tally(const coverage *coverage, const limb *set);

/* Fills in class_weights for a set, and returns the heaviest class. */
uint32_t coverage_weigh_classes(coverage *coverage, const limb *set);

/* Counts the positives and negatives of a set into a histogram, on top of `base` unless that is
   NULL. Where there are many more of either than `enough`, a sample stands for them; 0 counts all.
 */
void coverage_count(coverage *coverage, const limb *set, const tally *base, size_t enough,
                    tally *histogram);

/* Finds what each rule of a list covers. */
void coverage_cover(coverage *coverage, const rule_list *list);

/* After coverage_cover(): finds for each index, the fallback's too, the examples that the list
   would get right if it began there. Returns the weight of the errors. */
int64_t coverage_errors(coverage *coverage, const rule_list *list);

/* Sets the positives and negatives for a rule of this class, which the examples in `reaching`
   come to, and without which those in `right` are decided rightly. */
void coverage_stake(coverage *coverage, uint32_t class, const limb *reaching, const limb *right);

/* Makes the examples of a class in a set the positives, and the rest of the set the negatives. */
void coverage_contrast(coverage *coverage, uint32_t class, const limb *set);

/* A lasting copy of coverage->words, which is a set of the bins of this feature. */
const limb *coverage_keep_words(coverage *coverage, const feature *of);

/* Whether the time limit has struck on any rank. */
static inline bool coverage_expired(const coverage *coverage) {
  return job_current()->deadline > 0 && transport_any(coverage->link, job_expired());
}

static inline limb *coverage_set(const coverage *coverage, limb *sets, size_t index) {
  return sets + index * coverage->data->limbs;
}

static inline void coverage_remove(const coverage *coverage, limb *from, const limb *removed) {
  mpn_andn_n(from, from, removed, (mp_size_t)coverage->data->limbs);
}

/* Calls visit(context, condition, meeting, opposed) for each way to split what a histogram has
   counted. `opposed` is the tally of the opposite condition. */
__attribute__((always_inline)) static inline void
each_split(const scheme *terms, const tally *histogram,
           void (*visit)(void *, condition, tally, tally), void *context) {
  for (uint32_t index = 0; index < terms->feature_count; index++) {
    const feature *by = &terms->features[index];
    const tally *bins = histogram + by->first_slot;
    tally present = histogram[terms->slots] - bins[by->bins], meeting = 0;
    tally kept = by->nominal ? 0 : -1;
    for (uint32_t bin = 0, last = feature_splits(by); bin < last; bin++) {
      meeting = (meeting & kept) + bins[bin];
      visit(context, split_at(index, bin, false), meeting, present - meeting);
    }
  }
}

#endif
