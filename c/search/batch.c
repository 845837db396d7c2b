#include "search/batch.h"

enum { MOST_LENGTHS = 128 };

#define TOLERATED_LOSS 0.05

uint32_t batch_length(survey *scan, const limb *chromosome, const ranked *moves, uint32_t count) {
  const view *part = scan->part;
  uint32_t *genes = NEW(scan->owner, uint32_t, count);
  float *weights = NEW(scan->owner, float, part->penalties.size);
  for (uint32_t i = 0; i < count; i++)
    genes[i] = scan->moves.at[moves[i].index].gene;
  for (size_t i = 0; i < part->penalties.size; i++)
    weights[i] = survey_weight(scan, i);

  uint32_t first[MOST_LENGTHS] = {0}, lengths[MOST_LENGTHS] = {0}, tried = 1;
  for (; lengths[tried - 1] < count; tried++)
    lengths[tried] = MIN(count, lengths[tried - 1] + 1 + lengths[tried - 1] / 4);
  double penalties[MOST_LENGTHS], promised = 0;
  machine_score_variants(scan->unit, chromosome, (variants){tried, first, lengths, genes}, weights,
                         penalties);
  scan->evaluations += tried;

  uint32_t best = 1;
  for (uint32_t t = 1, i = 0; t < tried; t++) {
    for (; i < lengths[t]; i++)
      promised += scan->moves.at[moves[i].index].mend - scan->moves.at[moves[i].index].harm;
    if (penalties[0] - penalties[t] >= (1 - TOLERATED_LOSS) * promised)
      best = lengths[t];
  }
  pool_release(weights);
  pool_release(genes);
  return best;
}
