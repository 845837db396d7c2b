#include "swipl/exception.h"

bool throw_recorded(record_t record) {
  term_t exception = PL_exception(0) ? 0 : PL_new_term_ref();
  if (exception && PL_recorded(record, exception))
    PL_raise_exception(exception);
  PL_erase(record);
  return false;
}
