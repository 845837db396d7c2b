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

/* These give the genes of a stem the sums of its lanes, in the cases where they invert it. */
static void credit_case(survey *scan, const working_block *block, uint32_t stem, int lane,
                        float mend, float harm) {
  for (uint32_t i = scan->stems->first[stem]; i < scan->stems->first[stem + 1]; i++) {
    float weight = block->weights[lane] * (float)(block->inverted[i] >> lane & 1);
    scan->mend[i] += weight * mend;
    scan->harm[i] += weight * harm;
  }
}

static void credit_block(survey *scan, const working_block *block, uint32_t stem, uint64_t lanes,
                         const float *mend, const float *harm) {
  for (uint32_t i = scan->stems->first[stem]; i < scan->stems->first[stem + 1]; i++) {
    float mended = 0, harmed = 0;
    for (uint64_t cases = block->inverted[i] & lanes; cases; cases &= cases - 1) {
      int lane = __builtin_ctzll(cases);
      mended += block->weights[lane] * mend[lane];
      harmed += block->weights[lane] * harm[lane];
    }
    scan->mend[i] += mended;
    scan->harm[i] += harmed;
  }
}

static void probe_lanes(survey *scan, u32_vector listed, const working_block *block, uint64_t lanes,
                        uint32_t width) {
  term_counts counts = list_terms(scan, block, lanes, width == 1);
  for (size_t done = 0; done < listed.size; done += WIDE_LANES / width) {
    const uint32_t *stems = listed.at + done;
    uint32_t count = (uint32_t)MIN(WIDE_LANES / width, listed.size - done);
    float mend[WIDE_LANES] = {0}, harm[WIDE_LANES] = {0};
    stems_invert(scan->prober, stems, count, width);
    kernel_tally(scan->unit->wide, scan->mending, counts.mending, mend);
    kernel_tally(scan->unit->wide, scan->harming, counts.harming, harm);
    for (size_t i = 0; i < count; i++)
      if (width == 1)
        credit_case(scan, block, stems[i], __builtin_ctzll(lanes), mend[i], harm[i]);
      else
        credit_block(scan, block, stems[i], lanes, mend + i * width, harm + i * width);
  }
}

static void clear_scores(survey *scan) {
  for (size_t s = 0; s < scan->listed.size; s++)
    for (uint32_t i = scan->stems->first[scan->listed.at[s]];
         i < scan->stems->first[scan->listed.at[s] + 1]; i++)
      scan->mend[i] = scan->harm[i] = 0;
}

static void probe_case(survey *scan, u32_vector listed, uint32_t place) {
  const working_block *block = &scan->blocks.at[place / 64];
  machine_load_case(scan->unit, 64 * block->number + place % 64);
  probe_lanes(scan, listed, block, (uint64_t)1 << place % 64, 1);
}

void probe_sample(survey *scan, size_t count) {
  clear_scores(scan);
  for (size_t i = 0; i < count; i++) {
    uint32_t place = scan->cases.at[i];
    scan->found.size = 0;
    for (size_t s = 0; s < scan->listed.size; s++)
      if (scan->blocks.at[place / 64].relevant[scan->listed.at[s]] >> place % 64 & 1)
        PUSH(scan->owner, scan->found, scan->listed.at[s]);
    probe_case(scan, scan->found, place);
  }
}

void probe_working_set(survey *scan) {
  size_t cases = 0;
  for (size_t b = 0; b < scan->blocks.size; b++)
    cases += (size_t)__builtin_popcountll(view_lanes(scan->part, scan->blocks.at[b].number));
  uint32_t width = machine_width(scan->listed.size, cases, scan->blocks.size);
  clear_scores(scan);
  for (uint32_t b = 0; b < scan->blocks.size; b++) {
    uint64_t lanes = view_lanes(scan->part, scan->blocks.at[b].number);
    if (width == 1) {
      for (; lanes; lanes &= lanes - 1)
        probe_case(scan, scan->listed, 64 * b + (uint32_t)__builtin_ctzll(lanes));
    } else {
      machine_load_block(scan->unit, scan->blocks.at[b].number);
      probe_lanes(scan, scan->listed, &scan->blocks.at[b], lanes, width);
    }
  }
}
