/* Thresholds that are easy to read. */
#ifndef LAMARCK_RULES_THRESHOLD_H
#define LAMARCK_RULES_THRESHOLD_H

#include "rules/points.h"
#include "table/table.h"

/* A number from `low` up to but not including `high`: the one with fewest digits in the middle half
   of the gap, or `low` if the two are neighbouring whole numbers. */
double short_number(double low, double high);

/* A cut from `low` up to but not including `high`. That of a date or a time is the last number
   before a round instant, such as the start of a month: "before 1 March" cannot be misread, where
   "up to 28 February" leaves open how much of that day is meant. */
double round_cut(scale of, double low, double high);

/* Cuts sorted points into at most so many bins of about equal size, and returns their number. A
   value that fills a bin has one to itself. */
uint32_t cut_evenly(scale of, const point *points, size_t count, uint32_t bins, double *cuts);

#endif
