#include "search/probe.h"

typedef struct {
  size_t mending, harming;
} term_counts;

/* `spread` is true if one case, given by `lanes`, fills every lane of the pass. */
static term_counts list_terms(survey *scan, const working_block *block, uint64_t lanes,
                              bool spread) {
  const view *part = scan->part;
  term_counts counts = {0, 0};
  uint64_t all = spread ? ~(uint64_t)0 : lanes;
  for (size_t i = 0; i < part->penalties.size; i++) {
    penalty each = part->penalties.at[i];
    uint64_t raised = spread ? -(uint64_t)((block->raised[i] & lanes) != 0) : block->raised[i];
    tally_term term = {part->wide->offset[node_of(each.signal)], survey_weight(scan, i),
                       raised ^ inversion(each.signal), raised};
    if (term.mask)
      scan->mending[counts.mending++] = term;
    term.mask = all & ~raised;
    if (term.mask)
      scan->harming[counts.harming++] = term;
  }
  return counts;
}

/* Gives the genes of a stem the sums of its lanes, in the cases where they invert it. */
static void credit_genes(survey *scan, const working_block *block, uint32_t stem, uint64_t lanes,
                         bool spread, const float *mend, const float *harm) {
  for (uint32_t i = scan->stems->first[stem]; i < scan->stems->first[stem + 1]; i++) {
    float mended = 0, harmed = 0;
    for (uint64_t cases = block->inverted[i] & lanes; cases; cases &= cases - 1) {
      int lane = __builtin_ctzll(cases);
      mended += block->weights[lane] * mend[spread ? 0 : lane];
      harmed += block->weights[lane] * harm[spread ? 0 : lane];
    }
    scan->mend[i] += mended;
    scan->harm[i] += harmed;
  }
}

static void probe_lanes(survey *scan, const working_block *block, uint64_t lanes, uint32_t width) {
  term_counts counts = list_terms(scan, block, lanes, width == 1);
  for (size_t done = 0; done < scan->listed.size; done += WIDE_LANES / width) {
    const uint32_t *stems = scan->listed.at + done;
    uint32_t count = (uint32_t)MIN(WIDE_LANES / width, scan->listed.size - done);
    float mend[WIDE_LANES] = {0}, harm[WIDE_LANES] = {0};
    stems_invert(scan->stems, scan->unit, stems, count, width);
    kernel_tally(scan->unit->wide, scan->mending, counts.mending, mend);
    kernel_tally(scan->unit->wide, scan->harming, counts.harming, harm);
    for (size_t i = 0; i < count; i++)
      credit_genes(scan, block, stems[i], lanes, width == 1, mend + i * width, harm + i * width);
  }
}

static void clear_scores(survey *scan) {
  for (size_t s = 0; s < scan->listed.size; s++)
    for (uint32_t i = scan->stems->first[scan->listed.at[s]];
         i < scan->stems->first[scan->listed.at[s] + 1]; i++)
      scan->mend[i] = scan->harm[i] = 0;
}

void probe_cases(survey *scan, size_t count) {
  clear_scores(scan);
  for (size_t i = 0; i < count; i++) {
    const working_block *block = &scan->blocks.at[scan->cases.at[i] / 64];
    uint32_t lane = scan->cases.at[i] % 64;
    machine_load_case(scan->unit, 64 * block->number + lane);
    probe_lanes(scan, block, (uint64_t)1 << lane, 1);
  }
}

void probe_working_set(survey *scan) {
  scan->cases.size = 0;
  for (uint32_t b = 0; b < scan->blocks.size; b++)
    for (uint64_t lanes = view_lanes(scan->part, scan->blocks.at[b].number); lanes;
         lanes &= lanes - 1)
      PUSH(scan->owner, scan->cases, 64 * b + (uint32_t)__builtin_ctzll(lanes));
  if (machine_width(scan->listed.size, scan->cases.size, scan->blocks.size) == 1) {
    probe_cases(scan, scan->cases.size);
    return;
  }
  clear_scores(scan);
  for (const working_block *block = scan->blocks.at; block < scan->blocks.at + scan->blocks.size;
       block++) {
    machine_load_block(scan->unit, block->number);
    probe_lanes(scan, block, view_lanes(scan->part, block->number), 64);
  }
}
