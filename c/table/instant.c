#include "table/instant.h"

#include <math.h>
#include <string.h>
#include <time.h>

#include "table/numeral.h"
#include "table/text.h"

enum { LONGEST_FIELD = 4, FIRST_SHORT_YEAR = 69 /* as in POSIX */ };

static const char *const months[] = {"january",  "february", "march",  "april",     "may",
                                     "june",     "july",     "august", "september", "october",
                                     "november", "december", NULL};
static const char *const weekdays[] = {"monday", "tuesday",  "wednesday", "thursday",
                                       "friday", "saturday", "sunday",    NULL};

typedef struct {
  int value, digits; /* no digits in the name of a month */
} field;

static bool take_number(span *text, field *found) {
  *found = (field){0, 0};
  for (; text->size && is_digit(*text->at); text->at++, text->size--) {
    if (++found->digits > LONGEST_FIELD)
      return false;
    found->value = 10 * found->value + (*text->at - '0');
  }
  return found->digits;
}

/* A name may be cut short, down to three letters. Returns its number from 1, or 0. */
static int take_name(span *text, const char *const *names) {
  size_t size = 0;
  while (size < text->size && is_letter(text->at[size]))
    size++;
  for (int i = 0; size >= 3 && names[i]; i++) {
    size_t same = 0;
    while (same < size && (text->at[same] | 0x20) == names[i][same])
      same++;
    if (same == size) {
      *text = (span){text->at + size, text->size - size};
      return i + 1;
    }
  }
  return 0;
}

static bool take_blanks(span *text) {
  bool found = false;
  while (span_take(text, " ") || span_take(text, "\u00A0") || span_take(text, "\u202F"))
    found = true;
  return found;
}

static bool take_field(span *text, field *found) {
  if (text->size && is_digit(*text->at))
    return take_number(text, found);
  *found = (field){take_name(text, months), 0};
  return found->value;
}

/* What stands between two fields: a mark, blanks, or both. Returns the first byte of it, or 0. */
static char take_gap(span *text) {
  char first = (char)(text->size ? *text->at : 0);
  bool marked =
      span_take(text, "-") || span_take(text, "/") || span_take(text, ".") || span_take(text, ",");
  return (char)(take_blanks(text) || marked ? first : '\0');
}

static double day_start(field year, field month, field day) {
  if ((year.digits != 2 && year.digits != 4) || month.digits > 2 || !day.digits || day.digits > 2)
    return NAN;
  int century = year.digits == 4 ? 0 : year.value < FIRST_SHORT_YEAR ? 2000 : 1900;
  struct tm parts = {
      .tm_year = century + year.value - 1900, .tm_mon = month.value - 1, .tm_mday = day.value};
  time_t seconds = timegm(&parts);
  return parts.tm_mon == month.value - 1 && parts.tm_mday == day.value ? (double)seconds : NAN;
}

static void in_any_order(double *starts, double start) {
  for (date_order order = 0; order < DATE_ORDERS; order++)
    starts[order] = start;
}

/* Three numbers need the same mark twice. A version such as 1.2.10 is no date. */
static bool are_date_numbers(const field *fields, const char *gaps) {
  bool short_year = fields[0].digits < 4 && fields[2].digits < 4;
  return gaps[0] == gaps[1] && strchr("-/.", gaps[0]) &&
         !(gaps[0] == '.' && short_year && (fields[0].digits < 2 || fields[1].digits < 2));
}

/* A year and a month, as in 2024-03 or Mar 2024, stand for the first day. */
static bool take_date(span *text, double *starts) {
  static const field first_day = {1, 1};
  field at[3];
  char gaps[2];
  if (take_name(text, weekdays))
    take_gap(text);
  if (!take_field(text, &at[0]))
    return false;
  gaps[0] = take_gap(text);
  if (!gaps[0] || !take_field(text, &at[1]))
    return false;
  if (!text->size) {
    in_any_order(starts, !at[0].digits && at[1].digits == 4 ? day_start(at[1], at[0], first_day)
                         : at[0].digits == 4 && at[1].digits == 2 && gaps[0] == '-'
                             ? day_start(at[0], at[1], first_day)
                             : NAN);
    return true;
  }
  gaps[1] = take_gap(text);
  if (!gaps[1] || !take_number(text, &at[2]) ||
      (at[0].digits && at[1].digits && !are_date_numbers(at, gaps)))
    return false;
  if (at[0].digits == 4)
    in_any_order(starts, day_start(at[0], at[1], at[2]));
  else if (!at[0].digits)
    in_any_order(starts, day_start(at[2], at[0], at[1]));
  else if (!at[1].digits)
    in_any_order(starts, day_start(at[2], at[1], at[0]));
  else {
    starts[DAY_FIRST] = day_start(at[2], at[1], at[0]);
    starts[MONTH_FIRST] = day_start(at[2], at[0], at[1]);
    starts[YEAR_FIRST] = day_start(at[0], at[1], at[2]);
  }
  return true;
}

static bool take_sixtieths(span *text, field *found) {
  return take_number(text, found) && found->digits == 2 && found->value < 60;
}

static bool take_seconds(span *text, double *seconds) {
  const char *start = text->at;
  field whole;
  if (!take_sixtieths(text, &whole))
    return false;
  if (span_take(text, "."))
    while (text->size && is_digit(*text->at))
      *text = (span){text->at + 1, text->size - 1};
  return numeral_value(start, (size_t)(text->at - start), seconds);
}

/* The whole minutes and the seconds are apart, so that their sum is rounded only once. */
static bool take_time(span *text, int *minutes, double *seconds) {
  field hour, minute;
  if (!take_number(text, &hour) || !span_take(text, ":") || !take_sixtieths(text, &minute) ||
      (span_take(text, ":") && !take_seconds(text, seconds)))
    return false;
  take_blanks(text);
  bool morning = span_take(text, "AM") || span_take(text, "am");
  if (morning || span_take(text, "PM") || span_take(text, "pm")) {
    if (hour.value > 12)
      return false;
    hour.value = hour.value % 12 + (morning ? 0 : 12);
    take_blanks(text);
  }
  *minutes = 60 * hour.value + minute.value;
  return true;
}

static bool take_zone(span *text, int *minutes) {
  (void)(span_take(text, "Z") || span_take(text, "UTC") || span_take(text, "GMT"));
  int sign = span_take(text, "+") ? 1 : span_take(text, "-") ? -1 : 0;
  field hour, minute = {0, 0};
  if (!sign)
    return true;
  if (!take_number(text, &hour) ||
      (hour.digits == 2 ? span_take(text, ":") && !take_sixtieths(text, &minute)
                        : hour.digits != 4))
    return false;
  *minutes -= sign * (hour.digits == 4 ? hour.value / 100 * 60 + hour.value % 100
                                       : 60 * hour.value + minute.value);
  return true;
}

bool instant_read(span text, instant *found) {
  int minutes = 0;
  double seconds = 0;
  span rest = text;
  if (take_time(&rest, &minutes, &seconds)) {
    found->scale = SCALE_TIME;
    in_any_order(found->value, 60.0 * minutes + seconds);
    return !rest.size;
  }
  if (!take_date(&text, found->value))
    return false;
  if (text.size) {
    bool parted = span_take(&text, "T") || span_take(&text, ",");
    if (!(take_blanks(&text) || parted) || !take_time(&text, &minutes, &seconds) ||
        minutes > 24 * 60 || !take_zone(&text, &minutes) || text.size)
      return false;
  }
  found->scale = SCALE_DATE;
  bool valid = false;
  for (date_order order = 0; order < DATE_ORDERS; order++) {
    found->value[order] = found->value[order] + 60.0 * minutes + seconds;
    valid |= !isnan(found->value[order]);
  }
  return valid;
}
