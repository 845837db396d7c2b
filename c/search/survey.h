/* The neighbourhood of a chromosome: what flipping each gene would do to the penalties.

   Only a working set of blocks of cases is read. A block joins it when a chromosome that fits the
   set violates one of its cases. */
#ifndef LAMARCK_SURVEY_H
#define LAMARCK_SURVEY_H

#include "base/ranked.h"
#include "logic/supports.h"
#include "search/stems.h"

enum { LEAST_RACERS = 4 * WIDE_LANES };

typedef struct {
  uint32_t gene, stem;
  uint64_t effect;  /* a hash of the cases in which it inverts its stem */
  float mend, harm; /* the weight of the penalties that it clears, and of those that it raises */
} move;

typedef struct {
  uint32_t number;
  uint64_t failing;   /* its cases that the chromosome violates */
  uint64_t *raised;   /* for each penalty, its cases */
  uint64_t *inverted; /* for each of the stems' genes, the cases in which it inverts its stem */
  uint64_t *relevant; /* for each stem, the cases in which it may mend something */
  float weights[64];  /* of each case; the caller's to change */
} working_block;

typedef struct {
  pool *owner;
  const view *part;
  const stem_table *stems;
  const support_source *supports;
  const limb *own; /* the genes that may be flipped */
  machine *unit;
  stem_machine *prober;
  uint64_t racers; /* the most stems to try; the caller's to change */
  float caution;   /* what harm weighs against mending; likewise */
  float *weights;  /* of each constraint; the caller's to change */
  VECTOR(working_block) blocks;
  double penalty;     /* of the chromosome last read, with all weights 1; 0 for a revision */
  VECTOR(move) moves; /* exact on the working set */
  uint64_t evaluations, derivations;
  uint64_t pass_work, support_work; /* as last measured: of a pass, and of one support set */
  /* Working memory. */
  uint64_t *reaching, *relevant; /* for each node */
  float *mend, *harm;            /* for each entry of the stems' genes */
  tally_term *mending, *harming;
  u32_vector cases, listed, found; /* a case is 64 * its place in `blocks` + its lane */
  bool *chosen;                    /* for each stem */
} survey;

survey *survey_create(pool *owner, const view *part, const stem_table *stems,
                      const support_source *supports, const limb *own);

static inline float survey_weight(const survey *scan, size_t index) {
  const penalty *each = &scan->part->penalties.at[index];
  return each->size * scan->weights[each->constraint];
}

/* Evaluates a chromosome, which the calls below then refer to. */
void survey_read(survey *scan, const limb *chromosome);

/* Lists the failing cases in `cases`, shuffled, and returns how many of them make the sample. */
size_t survey_sample(survey *scan, uint32_t wanted, rng *random);

/* Scores dropping each gene of the chromosome, and the additions that mend most on a sample. */
void survey_moves(survey *scan, const limb *chromosome, rng *random);

/* Leaves in `found` support sets of what the first case of the sample violates. */
void survey_supports(survey *scan, const limb *chromosome, support_demand demand, rng *random);

#endif
