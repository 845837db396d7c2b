#include "base/tuning.h"

#include <string.h>

#define INITIAL_VALUE(type, name, initial, least, most, meaning) .name = (type)(initial),

tuning_values tuning = {TUNING_TABLE(INITIAL_VALUE)};

#define ACCESSORS(type, name, initial, least, most, meaning)                                       \
  static double get_##name(void) {                                                                 \
    return (double)tuning.name;                                                                    \
  }                                                                                                \
  static void set_##name(double value) {                                                           \
    tuning.name = (type)value;                                                                     \
  }

TUNING_TABLE(ACCESSORS)

#define DESCRIPTION(type, name, initial, least, most, meaning)                                     \
  {#name, meaning, initial, least, most, get_##name, set_##name},

static const tuning_constant constants[] = {TUNING_TABLE(DESCRIPTION)};

const tuning_constant *tuning_at(size_t index) {
  return index < sizeof constants / sizeof *constants ? &constants[index] : NULL;
}

const tuning_constant *tuning_named(const char *name) {
  size_t index = 0;
  while (tuning_at(index) && strcmp(tuning_at(index)->name, name) != 0)
    index++;
  return tuning_at(index);
}

bool tuning_set(const tuning_constant *constant, double value) {
  bool in_range = value >= constant->least && value <= constant->most;
  if (in_range)
    constant->set(value);
  return in_range;
}
