// The C library has no selection, and its sort cannot inline the comparison.
#include <algorithm>

extern "C" {
#include "base/ranked.h"
}

static const auto before = [](ranked one, ranked other) noexcept {
  return ranked_before(one, other);
};

void ranked_sort(ranked *items, size_t count) {
  std::sort(items, items + count, before);
}

void ranked_select(ranked *items, size_t count, size_t wanted) {
  std::nth_element(items, items + std::min(count, wanted), items + count, before);
}
