#include "rules/threshold.h"

#include <float.h>
#include <math.h>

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
