#include "rules/threshold.h"

#include <float.h>
#include <math.h>
#include <time.h>

double short_number(double low, double high) {
  if (low == floor(low) && high - low == 1)
    return low;
  double middle = low / 2 + high / 2, slack = high / 4 - low / 4;
  double coarsest = ceil(log10(fmax(fabs(low), fabs(high))));
  for (int digits = 0; digits <= DBL_DIG; digits++) {
    double exponent = coarsest - digits, scale = pow(10, fabs(exponent));
    double rounded = exponent < 0 ? round(middle * scale) / scale : round(middle / scale) * scale;
    if (fabs(rounded - middle) <= slack && rounded >= low && rounded < high)
      return rounded;
  }
  return low;
}

/* The start of the period of so many months, counted from January, that is `later` periods after
   the one that has this instant. */
static double period_start(double instant, int months, int later) {
  time_t seconds = (time_t)floor(instant);
  struct tm parts;
  gmtime_r(&seconds, &parts);
  struct tm start = {
      .tm_year = parts.tm_year, .tm_mon = (parts.tm_mon / months + later) * months, .tm_mday = 1};
  return (double)timegm(&start);
}

/* The roundest instant after `low` and up to `high`. */
static double round_instant(scale of, double low, double high) {
  static const int months[] = {12, 1};
  static const double seconds[] = {86400, 3600, 900, 60, 1};
  double middle = low / 2 + high / 2;
  for (size_t i = 0; of == SCALE_DATE && i < sizeof months / sizeof *months; i++) {
    double before = period_start(middle, months[i], 0), after = period_start(middle, months[i], 1);
    double nearest = middle - before < after - middle ? before : after;
    if (nearest > low && nearest <= high)
      return nearest;
  }
  for (size_t i = 0; i < sizeof seconds / sizeof *seconds; i++) {
    double nearest = floor(middle / seconds[i] + 0.5) * seconds[i];
    if (nearest > low && nearest <= high)
      return nearest;
  }
  return high;
}

double round_cut(scale of, double low, double high) {
  return of == SCALE_NUMBER ? short_number(low, high)
                            : nextafter(round_instant(of, low, high), -INFINITY);
}

uint32_t cut_evenly(scale of, const point *points, size_t count, uint32_t bins, double *cuts) {
  uint32_t made = 1;
  for (size_t start = 0, end = 1, next; end < count && made < bins; end = next) {
    for (next = end + 1; next < count && points[next].value == points[end].value;)
      next++;
    double low = points[end - 1].value, high = points[end].value;
    if (low == high || (next - start) * (bins - made + 1) <= count - start)
      continue;
    cuts[made++ - 1] = round_cut(of, low, high);
    start = end;
  }
  return made;
}
