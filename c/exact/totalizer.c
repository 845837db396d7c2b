#include "exact/totalizer.h"

#include <assert.h>

// NOLINTNEXTLINE(misc-no-recursion): halves the literals
totalizer *totalizer_create(pool *owner, const literal *literals, uint32_t count) {
  assert(count > 0);
  totalizer *tree = NEW(owner, totalizer, 1);
  tree->size = count;
  if (count == 1) {
    PUSH(owner, tree->at_least, literals[0]);
  } else {
    tree->left = totalizer_create(owner, literals, count / 2);
    tree->right = totalizer_create(owner, literals + count / 2, count - count / 2);
  }
  return tree;
}

// NOLINTNEXTLINE(misc-no-recursion): descends a balanced tree
literal totalizer_at_least(totalizer *tree, sat *formula, uint32_t count) {
  assert(count >= 1 && count <= tree->size);
  while (tree->at_least.size < count) {
    uint32_t total = (uint32_t)tree->at_least.size + 1;
    literal reached = sat_variable(formula);
    for (uint32_t i = total - MIN(total, tree->right->size); i <= MIN(total, tree->left->size);
         i++) {
      literal clause[3] = {reached};
      size_t size = 1;
      if (i > 0)
        clause[size++] = -totalizer_at_least(tree->left, formula, i);
      if (i < total)
        clause[size++] = -totalizer_at_least(tree->right, formula, total - i);
      sat_clause(formula, clause, size);
    }
    PUSH(formula->owner, tree->at_least, reached);
  }
  return tree->at_least.at[count - 1];
}
