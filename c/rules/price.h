/* The price of a condition: the weight of errors that it must mend to stay in a list.

   It is chosen by cross-validation, much as CART chooses its complexity parameter (Breiman,
   Friedman, Olshen and Stone, 1984). Each fold improves one list at ever lower prices, the rungs of
   a ladder, and tests it at each on the rows that it left out. With a share e of errors and S
   conditions, a rung scores

       sqrt(e) + brevity ln(2 + S)

   The root makes the sampling error of a score the same for any e. The price is a mean over the
   rungs, weighted by how likely each is to be the best, which varies less than the best one does.
 */
#ifndef LAMARCK_RULES_PRICE_H
#define LAMARCK_RULES_PRICE_H

#include <math.h>

#include "base/thread_pool.h"
#include "rules/coverage.h"

typedef struct {
  double price;
  finding finding;
  rule_list list; /* one that a fold had at about that price; empty if there are several ranks */
} pricing;

/* What chance alone can gain grows with the root of the number of rows. */
static inline double price_for_more(double price, double times_the_rows) {
  return price * sqrt(times_the_rows);
}

/* Each rank has folds of its own rows, and all get the same price. At the time limit it goes by the
 * rungs that it has tried. `words` is what telling_words() gives. */
pricing choose_price(pool *owner, coverage *joint, thread_pool *threads, uint32_t words);

/* The price of the paper's synthesis, which must owe nothing to Learn: the rows that a condition
   can fit by chance. */
double chance_price(const coverage *joint);

#endif
