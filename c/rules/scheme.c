#include "rules/scheme.h"

#include <math.h>
#include <stdlib.h>

#include "base/job.h"
#include "base/rng.h"
#include "base/tuning.h"
#include "rules/gather.h"
#include "rules/points.h"
#include "rules/threshold.h"

enum { MOST_BINS = 255, MOST_SLOTS = 1000000000, TOTAL_WEIGHT = 1 << 30 };

typedef struct {
  span word;
  int64_t rows;
} usage;

static int by_frequency(const void *first, const void *second) {
  const usage *one = first, *other = second;
  if (one->rows != other->rows)
    return one->rows > other->rows ? -1 : 1;
  return span_order(one->word, other->word);
}

/* Sorts the words, and counts those in use, up to a limit. */
static size_t keep_commonest(usage *uses, size_t count, size_t limit) {
  qsort(uses, count, sizeof *uses, by_frequency);
  size_t kept = 0;
  while (kept < MIN(count, limit) && uses[kept].rows)
    kept++;
  return kept;
}

/* Adds up what the ranks say of each word. */
static usage *pool_usage(pool *scratch, const transport *link, usage *uses, size_t *count) {
  VECTOR(char) letters = {0};
  for (size_t i = 0; i < *count; i++)
    for (size_t j = 0; j < uses[i].word.size; j++)
      PUSH(scratch, letters, uses[i].word.at[j]);
  const char *next = gather(scratch, link, letters.at, &letters.size, 1);
  usage *told = gather(scratch, link, uses, count, sizeof *uses);
  usage *sums = NEW(scratch, usage, *count);
  word_set seen = {0};
  for (size_t i = 0; i < *count; next += told[i++].word.size) {
    span word = {next, told[i].word.size};
    usage *sum = &sums[words_add(scratch, &seen, word)];
    *sum = (usage){word, sum->rows + told[i].rows};
  }
  *count = words_count(&seen);
  return sums;
}

/* The words of a column on all ranks, the commonest first: an order that depends on no file's
   layout. */
static word_set common_words(pool *owner, pool *scratch, const column *of, const u32_vector *rows,
                             size_t limit, const transport *link) {
  size_t count = words_count(&of->words);
  usage *uses = NEW(scratch, usage, count);
  for (uint32_t i = 0; i < count; i++)
    uses[i].word = words_at(&of->words, i);
  for (size_t i = 0; i < rows->size; i++)
    if (!isnan(of->cells[rows->at[i]]))
      uses[(uint32_t)of->cells[rows->at[i]]].rows++;
  count = keep_commonest(uses, count, limit);
  if (link->ranks > 1) {
    uses = pool_usage(scratch, link, uses, &count);
    count = keep_commonest(uses, count, limit);
  }
  word_set words = {0};
  for (size_t i = 0; i < count; i++)
    words_add(owner, &words, uses[i].word);
  return words;
}

/* For each word of a column, its number in another set. */
static uint32_t *renumber(pool *owner, const column *of, const word_set *in) {
  uint32_t *numbers = NEW(owner, uint32_t, words_count(&of->words));
  for (uint32_t i = 0; i < words_count(&of->words); i++)
    numbers[i] = words_find(in, words_at(&of->words, i));
  return numbers;
}

static double stated_weight(const scheme *of, const induce_settings *settings, uint32_t class) {
  uint32_t entry = words_find(&settings->weighted_classes, words_at(&of->classes, class));
  return entry == NO_WORD ? 1 : settings->class_weights[entry];
}

static void weigh_classes(pool *owner, scheme *of, const u32_vector *rows,
                          const induce_settings *settings, const transport *link) {
  double *sizes = NEW(owner, double, of->class_count), total = 0;
  for (size_t i = 0; i < rows->size; i++)
    sizes[scheme_class(of, rows->at[i])] += table_weight(of->source, rows->at[i]);
  gather_sums(owner, link, sizes, of->class_count);
  of->class_weights = NEW(owner, double, of->class_count);
  of->even = !transport_any(link, of->source->weights != NULL);
  for (uint32_t i = 0; i < of->class_count; i++) {
    of->class_weights[i] = settings->balanced ? 1 / sizes[i] : stated_weight(of, settings, i);
    of->even &= of->class_weights[i] == of->class_weights[0];
    total += of->class_weights[i] * sizes[i];
  }
  for (uint32_t i = 0; i < of->class_count; i++)
    of->class_weights[i] *= TOTAL_WEIGHT / total;
  int64_t sum = 0;
  double squares = 0;
  for (size_t i = 0; i < rows->size; i++) {
    uint32_t weight = scheme_weight(of, rows->at[i]);
    sum += weight;
    squares += (double)weight * weight;
  }
  link->sum(&sum, 1);
  gather_sums(owner, link, &squares, 1);
  of->mean_weight = (double)sum / (double)of->rows;
  of->unit = squares / (double)sum;
}

/* Returns the number of rows of each class on all ranks. */
static int64_t *find_classes(pool *owner, pool *scratch, scheme *of, const u32_vector *rows,
                             const transport *link) {
  const column *classes = &of->source->columns[of->source->class_column];
  of->classes = common_words(owner, scratch, classes, rows, INDUCE_MAX_CLASSES + 1, link);
  of->class_count = words_count(&of->classes);
  if (of->class_count > INDUCE_MAX_CLASSES)
    job_abort_at_limit("classes");
  if (!of->class_count)
    job_abort_at_limit("examples");
  of->class_of = renumber(owner, classes, &of->classes);
  int64_t *sizes = NEW(owner, int64_t, of->class_count);
  for (size_t i = 0; i < rows->size; i++)
    sizes[scheme_class(of, rows->at[i])]++;
  link->sum(sizes, of->class_count);
  return sizes;
}

/* The rows that decide the cuts. A class counts by the square root of its size, so that there are
   cuts where the rare ones lie. */
static u32_vector sample_for_cuts(pool *owner, const scheme *of, const u32_vector *rows,
                                  const int64_t *sizes, double wanted) {
  double roots = 0;
  double *chances = NEW(owner, double, of->class_count);
  for (uint32_t i = 0; i < of->class_count; i++)
    roots += sqrt((double)sizes[i]);
  for (uint32_t i = 0; i < of->class_count; i++)
    chances[i] = wanted / roots / sqrt((double)sizes[i]);
  u32_vector sample = {0};
  rng random = {0};
  for (size_t i = 0; i < rows->size; i++)
    if (rng_unit(&random) < chances[scheme_class(of, rows->at[i])])
      PUSH(owner, sample, rows->at[i]);
  return sample;
}

static void find_cuts(pool *owner, pool *scratch, feature *made, const column *from,
                      const u32_vector *sample, uint32_t bins, const transport *link) {
  const double *cells = from->cells;
  point *points = NEW(scratch, point, sample->size);
  size_t count = 0;
  for (size_t i = 0; i < sample->size; i++)
    if (!isnan(cells[sample->at[i]]))
      points[count++].value = cells[sample->at[i]];
  points = gather(scratch, link, points, &count, sizeof *points);
  points_sort(points, count);
  made->cuts = NEW(owner, double, MOST_BINS);
  for (uint32_t i = 0; i < MOST_BINS; i++)
    made->cuts[i] = INFINITY;
  made->bins = cut_evenly(from->scale, points, count, bins, made->cuts);
}

static bool may_be_missing(const column *of, const u32_vector *rows, const transport *link) {
  size_t present = 0;
  while (present < rows->size && !isnan(of->cells[rows->at[present]]))
    present++;
  return transport_any(link, present < rows->size);
}

scheme *scheme_create(pool *owner, const table *source, const u32_vector *rows,
                      const induce_settings *settings, const transport *link) {
  scheme *made = NEW(owner, scheme, 1);
  pool *scratch = pool_child(owner);
  made->source = source;
  int64_t *sizes = find_classes(owner, scratch, made, rows, link);
  for (uint32_t i = 0; i < made->class_count; i++)
    made->rows += sizes[i];
  weigh_classes(owner, made, rows, settings, link);
  uint32_t bins = (uint32_t)fmin(
      MOST_BINS, fmax(MAX(tuning.fewest_bins, tuning.bins_per_class * made->class_count),
                      sqrt((double)made->rows) / 2));
  u32_vector sample = sample_for_cuts(owner, made, rows, sizes, tuning.sample_per_bin * bins);
  made->features = NEW(owner, feature, settings->columns.size);
  for (size_t i = 0; i < settings->columns.size; i++) {
    job_poll();
    pool_clear(scratch);
    const column *from = &source->columns[settings->columns.at[i]];
    feature each = {settings->columns.at[i], from->nominal, may_be_missing(from, rows, link),
                    .first_slot = made->slots};
    if (each.nominal) {
      each.words = common_words(owner, scratch, from, rows, SIZE_MAX, link);
      each.bins = words_count(&each.words);
      each.bin_of = renumber(owner, from, &each.words);
    } else
      find_cuts(owner, scratch, &each, from, &sample, bins, link);
    if (each.bins > 1 || (each.bins == 1 && each.may_be_missing)) {
      made->features[made->feature_count++] = each;
      if (each.bins >= MOST_SLOTS - made->slots)
        job_abort_at_limit("table_words");
      made->slots += each.bins + 1;
    }
  }
  pool_clear(scratch);
  return made;
}
