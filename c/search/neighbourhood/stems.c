#include "search/neighbourhood/stems.h"

#include "base/job.h"

#define BRANCHES UINT32_MAX
#define UNREAD UINT32_MAX

/* For each node its only reader, or BRANCHES. */
static uint32_t *find_readers(pool *scratch, const view *view) {
  const network *net = view->net;
  uint32_t *reader = NEW(scratch, uint32_t, net->nodes.size);
  for (uint32_t n = first_gate(net); n < net->nodes.size; n++)
    if (view->cone[n]) {
      uint32_t a = node_of(net->nodes.at[n].a), b = node_of(net->nodes.at[n].b);
      reader[a] = reader[a] ? BRANCHES : n;
      reader[b] = reader[b] ? BRANCHES : n;
    }
  for (size_t i = 0; i < net->loops.size; i++)
    for (uint32_t n = net->loops.at[i].first; n < net->loops.at[i].end; n++)
      reader[node_of(net->nodes.at[n].a)] = reader[node_of(net->nodes.at[n].b)] = BRANCHES;
  for (size_t i = 0; i < view->penalties.size; i++)
    reader[node_of(view->penalties.at[i].signal)] = BRANCHES;
  return reader;
}

/* Marks the nodes on the genes' paths. */
static bool *find_paths(pool *scratch, const view *view, const uint32_t *reader) {
  bool *on_path = NEW(scratch, bool, view->net->nodes.size);
  for (size_t i = 0; i < view->genes.size; i++)
    for (uint32_t n = node_of(gene_wire(view->genes.at[i])); n != BRANCHES && !on_path[n];
         n = reader[n])
      on_path[n] = true;
  return on_path;
}

/* Numbers the stems by the run that computes them. */
static uint32_t *number_stems(pool *owner, pool *scratch, stem_map *stems, const view *view,
                              const uint32_t *reader, const bool *on_path) {
  const tape *code = view->wide;
  uint32_t nodes = (uint32_t)view->net->nodes.size, count = 0;
  uint32_t *next = NEW(scratch, uint32_t, code->runs.size + 2);
  for (uint32_t n = 0; n < nodes; n++)
    if (on_path[n] && reader[n] == BRANCHES) {
      next[code->ready[n] + 1]++;
      count++;
    }
  for (size_t r = 0; r <= code->runs.size; r++)
    next[r + 1] += next[r];
  uint32_t *stem = NEW(scratch, uint32_t, nodes);
  stems->nodes = (u32_vector){NEW(owner, uint32_t, count), count, count};
  for (uint32_t n = 0; n < nodes; n++)
    if (on_path[n] && reader[n] == BRANCHES)
      stems->nodes.at[stem[n] = next[code->ready[n]]++] = n;
  return stem;
}

static void group_genes(pool *owner, stem_map *stems, const view *view, const uint32_t *stem) {
  stems->first = NEW(owner, uint32_t, stems->nodes.size + 2);
  stems->genes = NEW(owner, uint32_t, view->genes.size);
  stems->of_gene = NEW(owner, uint32_t, view->net->genes);
  for (size_t i = 0; i < view->genes.size; i++) {
    uint32_t gene = view->genes.at[i];
    stems->of_gene[gene] = stem[node_of(gene_wire(gene))];
    stems->first[stems->of_gene[gene] + 2]++;
  }
  for (size_t s = 0; s < stems->nodes.size; s++)
    stems->first[s + 2] += stems->first[s + 1];
  for (size_t i = 0; i < view->genes.size; i++)
    stems->genes[stems->first[stems->of_gene[view->genes.at[i]] + 1]++] = view->genes.at[i];
}

/* Genes have the first slots after the constants, in their order. */
static void find_gene_reads(pool *owner, stem_map *stems, const view *view,
                            const uint32_t *reader) {
  stems->read_at = NEW(owner, uint32_t, view->net->genes);
  for (uint32_t gene = 0; gene < view->net->genes; gene++)
    stems->read_at[gene] = UNREAD;
  for (uint32_t i = 0; i < view->wide->operations.size; i++) {
    uint32_t operands[] = {view->wide->operations.at[i].a, view->wide->operations.at[i].b};
    for (uint32_t side = 0; side < 2; side++) {
      uint32_t place = operands[side] / WIDE_WORDS - CONSTANT_SLOTS;
      if (place < view->genes.size && reader[node_of(gene_wire(view->genes.at[place]))] != BRANCHES)
        stems->read_at[view->genes.at[place]] = 2 * i + side;
    }
  }
}

const stem_map *stems_find(pool *owner, const view *view) {
  stem_map *stems = NEW(owner, stem_map, 1);
  pool *scratch = pool_child(owner);
  const uint32_t *reader = find_readers(scratch, view);
  const bool *on_path = find_paths(scratch, view, reader);
  uint32_t *stem = number_stems(owner, scratch, stems, view, reader, on_path);
  for (uint32_t n = (uint32_t)view->net->nodes.size; n-- > 0;)
    if (on_path[n] && reader[n] != BRANCHES) {
      node gate = view->net->nodes.at[reader[n]];
      wire other = node_of(gate.a) == n ? gate.b : gate.a;
      PUSH(owner, stems->steps,
           (path_step){n, reader[n], gate.kind == NODE_AND ? other : WIRE_TRUE});
      stem[n] = stem[reader[n]];
    }
  group_genes(owner, stems, view, stem);
  find_gene_reads(owner, stems, view, reader);
  pool_clear(scratch);
  return stems;
}

void stems_trace(const stem_map *stems, evaluator *evaluator, uint64_t *reaching, uint64_t *cases) {
  for (size_t i = 0; i < stems->steps.size; i++) {
    path_step step = stems->steps.at[i];
    reaching[step.from] = reaching[step.to] & evaluator_value(evaluator, step.gate);
  }
  for (size_t i = 0; i < evaluator->view->genes.size; i++)
    cases[i] = reaching[node_of(gene_wire(stems->genes[i]))];
  evaluator->work += stems->steps.size + evaluator->view->genes.size;
}

static void point_gene(stem_evaluator *stem_evaluator, size_t gene, bool value) {
  uint32_t place = stem_evaluator->stems->read_at[gene];
  if (place != UNREAD) {
    operation *step = &stem_evaluator->code.operations.at[place / 2];
    *(place % 2 ? &step->b : &step->a) = value * WIDE_WORDS;
  }
}

stem_evaluator *stem_evaluator_create(pool *owner, const stem_map *stems, evaluator *evaluator) {
  const view *view = evaluator->view;
  stem_evaluator *stem_evaluator = NEW(owner, struct stem_evaluator, 1);
  *stem_evaluator =
      (struct stem_evaluator){stems, evaluator, *view->wide, NEW(owner, limb, view->limbs)};
  stem_evaluator->code.operations.at = NEW(owner, operation, view->wide->operations.size);
  for (size_t i = 0; i < view->wide->operations.size; i++)
    stem_evaluator->code.operations.at[i] = view->wide->operations.at[i];
  for (size_t i = 0; i < view->genes.size; i++)
    point_gene(stem_evaluator, view->genes.at[i], false);
  return stem_evaluator;
}

void stem_evaluator_load(stem_evaluator *stem_evaluator, const limb *chromosome) {
  size_t limbs = bits_limbs(stem_evaluator->evaluator->view->net->genes);
  evaluator_load_genes(stem_evaluator->evaluator, chromosome);
  mpn_xor_n(stem_evaluator->loaded, stem_evaluator->loaded, chromosome, (mp_size_t)limbs);
  EACH_BIT (gene, stem_evaluator->loaded, limbs)
    point_gene(stem_evaluator, gene, bits_get(chromosome, gene));
  bits_copy(stem_evaluator->loaded, chromosome, limbs);
}

void stems_invert(stem_evaluator *stem_evaluator, const uint32_t *listed, uint32_t count,
                  uint32_t width) {
  const stem_map *stems = stem_evaluator->stems;
  const tape *code = &stem_evaluator->code;
  evaluator *evaluator = stem_evaluator->evaluator;
  uint32_t done = 0;
  job_poll();
  for (uint32_t i = 0; i < count; i++) {
    uint32_t n = stems->nodes.at[listed[i]];
    if (done < code->ready[n]) {
      evaluator->work += kernel_run(code, evaluator->wide, done, code->ready[n]);
      done = code->ready[n];
    }
    evaluator_invert(evaluator, n, i, width);
  }
  evaluator->work += kernel_run(code, evaluator->wide, done, (uint32_t)code->runs.size);
  /* A gene's slot outlives the pass. */
  for (uint32_t i = 0; i < count && !code->ready[stems->nodes.at[listed[i]]]; i++)
    evaluator_invert(evaluator, stems->nodes.at[listed[i]], i, width);
}
