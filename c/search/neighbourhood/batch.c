#include "search/neighbourhood/batch.h"

#include "base/tuning.h"

uint32_t batch_length(const neighbourhood *neighbourhood, const limb *chromosome,
                      const ranked *moves, uint32_t count) {
  learner *learner = neighbourhood->cases->learner;
  const view *view = learner->view;
  pool *scratch = pool_child(learner->memory);
  uint32_t *genes = NEW(scratch, uint32_t, count);
  float *weights = NEW(scratch, float, view->penalties.size);
  for (uint32_t i = 0; i < count; i++)
    genes[i] = neighbourhood->moves.at[moves[i].index].gene;
  for (size_t i = 0; i < view->penalties.size; i++)
    weights[i] = penalty_weight(neighbourhood->weights, view, i);

  /* Variant 0 is the chromosome itself, and each later one makes a longer run of the moves. */
  uint32_t *zeros = NEW(scratch, uint32_t, (size_t)count + 1), tried = 1;
  uint32_t *lengths = NEW(scratch, uint32_t, (size_t)count + 1);
  for (; lengths[tried - 1] < count; tried++)
    lengths[tried] = MIN(count, lengths[tried - 1] + 1 + lengths[tried - 1] / tuning.run_growth);
  double *penalties = NEW(scratch, double, tried), promised = 0;
  evaluator_score_variants(learner->evaluator, chromosome, (variants){tried, zeros, lengths, genes},
                           weights, penalties);
  learner->counts.evaluations += tried;

  uint32_t best = 1;
  for (uint32_t t = 1, i = 0; t < tried; t++) {
    for (; i < lengths[t]; i++) {
      const move *flip = &neighbourhood->moves.at[moves[i].index];
      promised += flip->mend - flip->harm;
    }
    if (penalties[0] - penalties[t] >= (1 - tuning.batch_loss) * promised)
      best = lengths[t];
  }
  pool_clear(scratch);
  return best;
}
