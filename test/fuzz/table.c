/* A libFuzzer harness: any text is refused with a line, or gives a table whose cells are all valid.
   Rules are then learned from it, and must decide as many rows as they say. */
#include "harness.h"

#include <math.h>

#include "base/job.h"
#include "rules/induce.h"
#include "rules/sample.h"

enum { SMALL_WINDOW = 64 };

typedef struct {
  span text;
  pool memory;
} trial;

/* Reads the culprits, so that a sanitizer sees them if they are out of bounds. */
static void check_flaw(const table_flaw *flaw) {
  require(flaw->line > 0 && span_equal(flaw->column, flaw->column) &&
          span_equal(flaw->value, flaw->value));
  job_abort(ABORT_HOST);
}

static void check_cells(const table *data, pool *memory) {
  for (uint32_t i = 0; i < data->width; i++) {
    const column *each = &data->columns[i];
    for (const double *cell = each->cells; cell < each->cells + data->rows; cell++)
      require(isnan(*cell) ||
              (each->nominal ? *cell >= 0 && *cell < words_count(&each->words) : isfinite(*cell)));
    require(column_variety(data, i, memory) <= 1);
    column_counts_rows(data, i, memory);
  }
}

/* The size of the text picks the method. */
static void check_rules(const table *data, size_t size, pool *memory) {
  induce_settings settings = {.balanced = size / 9 % 2,
                              .max_rules = 20,
                              .max_conditions = INDUCE_MAX_CONDITIONS,
                              .parsimony = 0.2,
                              .learner = (induce_learner)(size % 3),
                              .voices = 2,
                              .synthesis = (induce_synthesis)(size / 3 % 3),
                              .population = 1,
                              .generations = 1,
                              .crossover = 1,
                              .mutation = 1,
                              .lamarck = 1,
                              .threads = 1};
  for (uint32_t i = 0; i + 1 < data->width; i++)
    PUSH(memory, settings.columns, i);
  for (uint32_t i = 0; i < 2; i++)
    PUSH(memory, settings.views, i);
  u32_vector rows = fold_rows(memory, data, (fold_choice){0}, false);
  induction *outcome = induce(memory, data, &rows, &settings, &thread_transport);
  const uint32_t *deciders =
      decide_rows(memory, data, outcome->list.at, (uint32_t)outcome->list.size, &rows);
  double *decided = NEW(memory, double, outcome->list.size);
  for (size_t i = 0; i < rows.size; i++)
    decided[deciders[i]] += table_weight(data, rows.at[i]);
  for (size_t i = 0; i < outcome->list.size; i++)
    require(outcome->list.at[i].covered == decided[i]);
}

static void read_and_check(void *argument) {
  trial *job = argument;
  table_format format = {.headless = job->text.size % 7 == 0,
                         .date_order = (date_order)(job->text.size / 2 % (ANY_ORDER + 1)),
                         .reject = check_flaw};
  table_text text = table_text_in_memory(job->text, job->text.size % 2 ? SMALL_WINDOW : SIZE_MAX);
  const table *data = table_read(&job->memory, &job->memory, text, &format);
  check_cells(data, &job->memory);
  check_rules(data, job->text.size, &job->memory);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  job_control limits = {0};
  trial job = {.text = {(const char *)data, size}};
  job_guard(&limits, true, read_and_check, &job);
  pool_clear(&job.memory);
  return 0;
}
