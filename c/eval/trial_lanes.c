#include "eval/trial_lanes.h"

#include <string.h>

#include "base/job.h"

static wire carried_wire(const trial *given, size_t index) {
  return given->compiled->rails[2 * (size_t)given->carries.at[index].atom];
}

static void keep_gene(wire *image, uint32_t gene, uint32_t *kept) {
  if (gene != NO_ATOM && image[node_of(gene_wire(gene))] == WIRE_FALSE)
    image[node_of(gene_wire(gene))] = gene_wire((*kept)++);
}

/* Returns the number of genes that are left. */
static uint32_t map_genes(wire *image, const trial *given, const variant *list, size_t count) {
  uint32_t kept = 0;
  for (size_t i = 0; i < given->common.size; i++)
    image[node_of(gene_wire(given->common.at[i]))] = WIRE_TRUE;
  for (const variant *each = list; each < list + count; each++) {
    for (size_t i = 0; i < each->genes.size; i++)
      keep_gene(image, each->genes.at[i], &kept);
    for (uint32_t i = 0; i < each->occasional_count; i++)
      keep_gene(image, each->occasional[i].gene, &kept);
  }
  return kept;
}

trial_lanes lanes_create(pool *owner, const trial *given, u32_vector watched, const variant *list,
                         size_t count) {
  const network *whole = given->compiled->net;
  uint32_t observables = given->compiled->source->observable_count;
  wire *image = NEW(owner, wire, whole->nodes.size);
  network *net =
      net_create(owner, map_genes(image, given, list, count), observables, whole->nodes.size / 4);
  for (uint32_t i = 0; i < observables; i++)
    image[node_of(observable_wire(whole, i))] = observable_wire(net, i);
  net_copy(net, whole, NULL, image);

  size_t root_count = watched.size + given->carries.size;
  wire *roots = NEW(owner, wire, root_count);
  for (size_t i = 0; i < root_count; i++)
    roots[i] =
        wire_image(image, i < watched.size ? watched.at[i] : carried_wire(given, i - watched.size));
  const tape *code = tape_build(owner, net, net_cone(net, owner, roots, root_count), roots,
                                root_count, WIDE_WORDS);
  return (trial_lanes){given,
                       net,
                       image,
                       code,
                       tape_memory(owner, code),
                       NEW(owner, uint64_t, WIDE_WORDS * given->carries.size)};
}

/* NULL if nothing reads the input. */
static uint64_t *input_slot(const trial_lanes *lanes, wire input) {
  uint32_t offset = input > WIRE_TRUE ? lanes->code->offset[node_of(input)] : 0;
  return offset ? lanes->memory + offset : NULL;
}

static void fill_input(const trial_lanes *lanes, wire input, int byte) {
  uint64_t *slot = input_slot(lanes, input);
  if (slot)
    memset(slot, byte, WIDE_WORDS * sizeof *slot);
}

void lanes_restart(const trial_lanes *lanes) {
  for (uint32_t gene = 0; gene < lanes->net->genes; gene++)
    fill_input(lanes, gene_wire(gene), 0);
  memset(lanes->carried, 0, WIDE_WORDS * lanes->given->carries.size * sizeof(uint64_t));
}

uint64_t *lanes_gene(const trial_lanes *lanes, uint32_t gene, uint32_t lane) {
  uint64_t *slot =
      gene == NO_ATOM ? NULL : input_slot(lanes, wire_image(lanes->image, gene_wire(gene)));
  return slot ? slot + lane / 64 : NULL;
}

static void fill_case(const trial_lanes *lanes, uint32_t which, int byte) {
  const case_list *cases = lanes->given->cases;
  for (uint64_t i = cases->first[which]; i < cases->first[which + 1]; i++)
    fill_input(lanes, observable_wire(lanes->net, cases->observables[i]), byte);
}

/* The step before is cleared only now, since a watched wire may be one of its inputs. */
void lanes_step(const trial_lanes *lanes, uint32_t step) {
  const trial *given = lanes->given;
  job_poll();
  fill_case(lanes, given->steps.at[step ? step - 1 : given->steps.size - 1], 0);
  for (size_t i = 0; i < given->carries.size; i++) {
    uint64_t *slot =
        input_slot(lanes, observable_wire(lanes->net, given->carries.at[i].observable));
    if (slot)
      memcpy(slot, lanes->carried + WIDE_WORDS * i, WIDE_WORDS * sizeof *slot);
  }
  fill_case(lanes, given->steps.at[step], 0xff);
  kernel_pass(lanes->code, lanes->memory);
  for (size_t i = 0; i < given->carries.size; i++) {
    tally_term place = lanes_term(lanes, carried_wire(given, i), 0);
    for (size_t word = 0; word < WIDE_WORDS; word++)
      lanes->carried[WIDE_WORDS * i + word] = lanes->memory[place.offset + word] ^ place.reference;
  }
}

tally_term lanes_term(const trial_lanes *lanes, wire watched, float weight) {
  wire signal = wire_image(lanes->image, watched);
  return (tally_term){lanes->code->offset[node_of(signal)], weight, inversion(signal),
                      ~(uint64_t)0};
}
