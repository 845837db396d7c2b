#include <stdlib.h>
#define TUNE(name, value)                                                                          \
  ({                                                                                               \
    static double v_ = -1e9;                                                                       \
    if (v_ == -1e9) {                                                                              \
      const char *e_ = getenv(#name);                                                              \
      v_ = e_ ? atof(e_) : (value);                                                                \
    }                                                                                              \
    v_;                                                                                            \
  })
