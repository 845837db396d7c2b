#include "swipl/progress.h"

#include "swipl/glue.h"

#define DELAY 1.0 /* seconds */
#define INTERVAL 0.25

/* An empty text erases the line. */
static bool write_line(const char *text) {
  fid_t frame = PL_open_foreign_frame();
  term_t line = frame ? PL_new_term_ref() : 0;
  predicate_t show = PL_predicate("show_progress", 1, "lamarck_progress");
  bool shown = line && PL_put_string_chars(line, text) &&
               PL_call_predicate(NULL, PL_Q_NODEBUG | PL_Q_PASS_EXCEPTION, show, line);
  if (frame)
    PL_close_foreign_frame(frame);
  return shown;
}

bool progress_show(progress_line *line, const char *text) {
  double now = watch_now();
  if (line->due == 0)
    line->due = now + DELAY;
  if (now < line->due)
    return true;
  *line = (progress_line){.due = now + INTERVAL, .shown = true};
  return write_line(text);
}

bool progress_erase(progress_line *line) {
  if (!line->shown)
    return true;
  line->shown = false;
  term_t pending = PL_exception(0);
  if (!pending)
    return write_line("");
  record_t exception = PL_record(pending);
  if (!exception)
    return false;
  PL_clear_exception();
  write_line("");
  return throw_recorded(exception);
}
