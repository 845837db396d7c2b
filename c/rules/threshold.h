/* Thresholds that are easy to read. */
#ifndef LAMARCK_RULES_THRESHOLD_H
#define LAMARCK_RULES_THRESHOLD_H

/* A number from `low` up to but not including `high`: the one with fewest digits in the middle half
   of the gap, or `low` if the two are neighbouring whole numbers. */
double short_number(double low, double high);

#endif
