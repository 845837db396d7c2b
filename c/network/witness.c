#include "network/witness.h"

#include "base/job.h"

enum { MOST_BITS = 1 << 30 };
static const double MOST_COST = 0x1p59;

witness_layout witness_layout_of(const compiled_program *compiled, uint32_t cases) {
  uint32_t genes = compiled->source->gene_count;
  uint64_t first = 64 * bits_limbs(genes), stride = 1;
  while (stride < cases)
    stride = stride < 64 ? 2 * stride : 64 * bits_limbs(cases);
  if (!compiled->free_count)
    return (witness_layout){(uint32_t)first, 1, (uint32_t)first, genes};
  uint64_t bits = first + compiled->free_count * stride;
  if (bits > MOST_BITS)
    job_abort_at_limit("unobserved_values");
  double cost = 0;
  for (uint32_t free = compiled->source->unobservable_count; free < compiled->free_count; free++)
    cost += (double)compiled->free_costs[free];
  if (cost * (double)stride > MOST_COST)
    job_abort_at_limit("total_cost");
  return (witness_layout){(uint32_t)first, (uint32_t)stride,
                          (uint32_t)(first + compiled->source->unobservable_count * stride),
                          (uint32_t)bits};
}
