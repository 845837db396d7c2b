#include "eval/excuses.h"

#include "eval/settle.h"

void excuse_exactly(evaluator *evaluator, limb *revision) {
  const view *view = evaluator->view;
  const witness_layout *layout = &view->layout;
  if (!view_tolerates(view))
    return;
  for (size_t bit = layout->first_excuse;
       (bit = bits_next(revision, view->limbs, bit)) < layout->bits;)
    bits_flip(revision, bit);
  for (uint32_t block = 0; block < view->blocks; block++) {
    evaluator_run_block(evaluator, revision, block);
    if (!view->unflattened)
      excuse_block(evaluator, revision, block, view_lanes(view, block));
  }
  for (uint32_t i = 0; view->unflattened && i < view->violations; i++) {
    penalty term = view->penalties.at[i];
    if (evaluator_value(evaluator, term.signal) & 1)
      bits_set(revision, witness_bit(layout, excuse_of(view->compiled, term.constraint),
                                     view_case(view->unflattened, term.index)));
  }
}
