/* Each branch has two variables, for the path leaving it without its gene and with it. A branch is
   left just if it is entered, and a gene is set just if one of its branches is left with it. */
#include "exact/family_clauses.h"

#include "base/job.h"

/* Of ways out of branches: way 2b leaves branch b without its gene, and way 2b + 1 with it. */
static void add_ways(pool *scratch, literal_vector *clause, literal first, const lists *ways,
                     uint32_t which) {
  EACH_ITEM (way, ways, which)
    PUSH(scratch, *clause, first + (literal)*way);
}

void relaxation_keep_to(relaxation *relaxation, pool *scratch, const family *all) {
  sat *formula = relaxation->formula;
  const view *view = relaxation->view;
  uint32_t count = (uint32_t)all->branches.size, genes = view->compiled->source->gene_count;
  literal first = formula->variables + 1;
  formula->variables += 2 * (literal)count;
  lists leads_to = {0}, sets = {0};
  for (uint32_t way = 0; way < 2 * count; way++) {
    branch from = all->branches.at[way / 2];
    if (way / 2 > FAMILY_END)
      PUSH(scratch, leads_to.items, way % 2 ? from.with : from.without);
    if (way / 2 > FAMILY_END && way % 2)
      PUSH(scratch, sets.items, from.gene);
    lists_close(scratch, &leads_to);
    lists_close(scratch, &sets);
  }
  lists entering = lists_transpose(scratch, &leads_to, count);
  lists setting = lists_transpose(scratch, &sets, genes);

  literal_vector clause = {0};
  if (all->root == FAMILY_NONE)
    sat_clause(formula, NULL, 0);
  EACH_ITEM (way, &entering, FAMILY_NONE)
    CLAUSE(formula, -(first + (literal)*way));
  for (uint32_t at = FAMILY_END + 1; at < count; at++) {
    literal without = first + 2 * (literal)at, with = without + 1;
    literal gene = relaxation_gene(relaxation, all->branches.at[at].gene);
    job_poll();
    CLAUSE(formula, -with, gene);
    CLAUSE(formula, -without, -gene);
    EACH_ITEM (way, &entering, at)
      CLAUSE(formula, -(first + (literal)*way), without, with);
    if (at == all->root)
      CLAUSE(formula, without, with);
    for (literal way = without; way <= with && at != all->root; way++, clause.size = 0) {
      PUSH(scratch, clause, -way);
      add_ways(scratch, &clause, first, &entering, at);
      sat_clause(formula, clause.at, clause.size);
    }
  }
  for (size_t i = 0; i < view->genes.size && view->genes.at[i] < genes; i++, clause.size = 0) {
    PUSH(scratch, clause, -relaxation_gene(relaxation, view->genes.at[i]));
    add_ways(scratch, &clause, first, &setting, view->genes.at[i]);
    sat_clause(formula, clause.at, clause.size);
  }
}
