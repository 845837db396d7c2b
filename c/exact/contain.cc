// CaDiCaL reports failed allocation by a C++ exception, which C cannot catch.
#include <new>

extern "C" bool contain_bad_alloc(void (*body)(void *), void *argument) {
  try {
    body(argument);
    return true;
  } catch (const std::bad_alloc &) {
    return false;
  }
}
