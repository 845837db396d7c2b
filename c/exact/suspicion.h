/* Each gene's share of the best minimal revisions, of which each weighs exp(-cost). */
#ifndef LAMARCK_EXACT_SUSPICION_H
#define LAMARCK_EXACT_SUSPICION_H

#include "base/rng.h"
#include "eval/probes.h"
#include "eval/supports.h"
#include "exact/family.h"
#include "exact/revision_list.h"
#include "exact/sat.h"

typedef enum {
  SHARES_EXACT,
  SHARES_ESTIMATED, /* from random samples */
  SHARES_PARTIAL    /* of those that were listed before a limit struck */
} shares_method;

typedef struct {
  const view *view;
  const support_source *supports;
  int64_t slack;
  double cost_scale;
  uint32_t most; /* revisions to weigh, cheapest first; UINT32_MAX for all */
  bool wants_rivals;
  rng random;
} weighing;

typedef struct {
  verdict found;
  shares_method method;
  double *shares; /* of each member */
  limb *count;    /* of the revisions, as a number of so many limbs */
  size_t count_limbs;
  VECTOR(rival) rivals; /* the revisions or, if they are many, a sample by weight */
  bool rivals_drawn;
} suspicion;

/* A listed revision stands for exp(`log_times`) like it. */
typedef struct {
  uint32_t which;
  double log_times;
} sampled;

typedef VECTOR(sampled) sample_list;

/* These fill in the result, from all the minimal revisions or from some of the best. */
void weigh_family(pool *owner, weighing *question, const family *all, suspicion *result);
void weigh_samples(pool *owner, weighing *question, const revision_list *known, sample_list samples,
                   suspicion *result);

#endif
