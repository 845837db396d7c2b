#include "search/stems.h"

#include "base/fault.h"

#define BRANCHES UINT32_MAX
#define UNREAD UINT32_MAX

/* For each node its only reader, or BRANCHES. */
static uint32_t *find_readers(pool *scratch, const view *part) {
  const network *net = part->net;
  uint32_t *reader = NEW(scratch, uint32_t, net->nodes.size);
  for (uint32_t n = first_gate(net); n < net->nodes.size; n++)
    if (part->cone[n]) {
      uint32_t a = node_of(net->nodes.at[n].a), b = node_of(net->nodes.at[n].b);
      reader[a] = reader[a] ? BRANCHES : n;
      reader[b] = reader[b] ? BRANCHES : n;
    }
  for (size_t i = 0; i < net->loops.size; i++)
    for (uint32_t n = net->loops.at[i].first; n < net->loops.at[i].end; n++)
      reader[node_of(net->nodes.at[n].a)] = reader[node_of(net->nodes.at[n].b)] = BRANCHES;
  for (size_t i = 0; i < part->penalties.size; i++)
    reader[node_of(part->penalties.at[i].signal)] = BRANCHES;
  return reader;
}

/* Marks the nodes on the genes' paths. */
static bool *find_paths(pool *scratch, const view *part, const uint32_t *reader) {
  bool *on_path = NEW(scratch, bool, part->net->nodes.size);
  for (size_t i = 0; i < part->genes.size; i++)
    for (uint32_t n = node_of(gene_wire(part->genes.at[i])); n != BRANCHES && !on_path[n];
         n = reader[n])
      on_path[n] = true;
  return on_path;
}

/* Numbers the stems by the run that computes them. */
static uint32_t *number_stems(pool *owner, pool *scratch, stem_table *stems, const view *part,
                              const uint32_t *reader, const bool *on_path) {
  const tape *code = part->wide;
  uint32_t nodes = (uint32_t)part->net->nodes.size, count = 0;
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

static void group_genes(pool *owner, stem_table *stems, const view *part, const uint32_t *stem) {
  stems->first = NEW(owner, uint32_t, stems->nodes.size + 2);
  stems->genes = NEW(owner, uint32_t, part->genes.size);
  stems->of_gene = NEW(owner, uint32_t, part->net->genes);
  for (size_t i = 0; i < part->genes.size; i++) {
    uint32_t gene = part->genes.at[i];
    stems->of_gene[gene] = stem[node_of(gene_wire(gene))];
    stems->first[stems->of_gene[gene] + 2]++;
  }
  for (size_t s = 0; s < stems->nodes.size; s++)
    stems->first[s + 2] += stems->first[s + 1];
  for (size_t i = 0; i < part->genes.size; i++)
    stems->genes[stems->first[stems->of_gene[part->genes.at[i]] + 1]++] = part->genes.at[i];
}

/* Genes have the first slots after the constants, in their order. */
static void find_gene_reads(pool *owner, stem_table *stems, const view *part,
                            const uint32_t *reader) {
  stems->read_at = NEW(owner, uint32_t, part->net->genes);
  for (uint32_t gene = 0; gene < part->net->genes; gene++)
    stems->read_at[gene] = UNREAD;
  for (uint32_t i = 0; i < part->wide->operations.size; i++) {
    uint32_t operands[] = {part->wide->operations.at[i].a, part->wide->operations.at[i].b};
    for (uint32_t side = 0; side < 2; side++) {
      uint32_t place = operands[side] / WIDE_WORDS - CONSTANT_SLOTS;
      if (place < part->genes.size && reader[node_of(gene_wire(part->genes.at[place]))] != BRANCHES)
        stems->read_at[part->genes.at[place]] = 2 * i + side;
    }
  }
}

const stem_table *stems_find(pool *owner, const view *part) {
  stem_table *stems = NEW(owner, stem_table, 1);
  pool *scratch = pool_child(owner);
  const uint32_t *reader = find_readers(scratch, part);
  const bool *on_path = find_paths(scratch, part, reader);
  uint32_t *stem = number_stems(owner, scratch, stems, part, reader, on_path);
  for (uint32_t n = (uint32_t)part->net->nodes.size; n-- > 0;)
    if (on_path[n] && reader[n] != BRANCHES) {
      node gate = part->net->nodes.at[reader[n]];
      wire other = node_of(gate.a) == n ? gate.b : gate.a;
      PUSH(owner, stems->steps,
           (path_step){n, reader[n], gate.kind == NODE_AND ? other : WIRE_TRUE});
      stem[n] = stem[reader[n]];
    }
  group_genes(owner, stems, part, stem);
  find_gene_reads(owner, stems, part, reader);
  pool_clear(scratch);
  return stems;
}

void stems_trace(const stem_table *stems, machine *unit, uint64_t *reaching, uint64_t *cases) {
  for (size_t i = 0; i < stems->steps.size; i++) {
    path_step step = stems->steps.at[i];
    reaching[step.from] = reaching[step.to] & machine_value(unit, step.gate);
  }
  for (size_t i = 0; i < unit->part->genes.size; i++)
    cases[i] = reaching[node_of(gene_wire(stems->genes[i]))];
  unit->work += stems->steps.size + unit->part->genes.size;
}

static void point_gene(stem_machine *prober, size_t gene, bool value) {
  uint32_t place = prober->stems->read_at[gene];
  if (place != UNREAD) {
    operation *step = &prober->code.operations.at[place / 2];
    *(place % 2 ? &step->b : &step->a) = value * WIDE_WORDS;
  }
}

stem_machine *stem_machine_create(pool *owner, const stem_table *stems, machine *unit) {
  const view *part = unit->part;
  stem_machine *prober = NEW(owner, stem_machine, 1);
  *prober = (stem_machine){stems, unit, *part->wide, NEW(owner, limb, part->limbs)};
  prober->code.operations.at = NEW(owner, operation, part->wide->operations.size);
  for (size_t i = 0; i < part->wide->operations.size; i++)
    prober->code.operations.at[i] = part->wide->operations.at[i];
  for (size_t i = 0; i < part->genes.size; i++)
    point_gene(prober, part->genes.at[i], false);
  return prober;
}

void stem_machine_load(stem_machine *prober, const limb *chromosome) {
  size_t limbs = prober->unit->part->limbs;
  machine_load_genes(prober->unit, chromosome);
  mpn_xor_n(prober->loaded, prober->loaded, chromosome, (mp_size_t)limbs);
  EACH_BIT (gene, prober->loaded, limbs)
    point_gene(prober, gene, bits_get(chromosome, gene));
  bits_copy(prober->loaded, chromosome, limbs);
}

void stems_invert(stem_machine *prober, const uint32_t *listed, uint32_t count, uint32_t width) {
  const stem_table *stems = prober->stems;
  const tape *code = &prober->code;
  machine *unit = prober->unit;
  uint32_t done = 0;
  watch_poll();
  for (uint32_t i = 0; i < count; i++) {
    uint32_t n = stems->nodes.at[listed[i]];
    if (done < code->ready[n]) {
      unit->work += kernel_run(code, unit->wide, done, code->ready[n]);
      done = code->ready[n];
    }
    machine_invert(unit, n, i, width);
  }
  unit->work += kernel_run(code, unit->wide, done, (uint32_t)code->runs.size);
  /* A gene's slot outlives the pass. */
  for (uint32_t i = 0; i < count && !code->ready[stems->nodes.at[listed[i]]]; i++)
    machine_invert(unit, stems->nodes.at[listed[i]], i, width);
}
