#include "swipl/progress.h"

#include "swipl/exception.h"

#define DELAY 1.0 /* seconds */
#define INTERVAL 0.25

static bool hand_over(const char *predicate, const char *text) {
  fid_t frame = PL_open_foreign_frame();
  term_t line = frame ? PL_new_term_ref() : 0;
  predicate_t show = PL_predicate(predicate, 1, "lamarck_progress");
  bool shown = line && PL_put_string_chars(line, text) &&
               PL_call_predicate(NULL, PL_Q_NODEBUG | PL_Q_PASS_EXCEPTION, show, line);
  if (frame)
    PL_close_foreign_frame(frame);
  return shown;
}

/* An empty text erases the line. */
static bool write_line(const char *text) {
  return hand_over("show_progress", text);
}

void progress_trace(const char *text) {
  must(hand_over("show_trace", text));
}

bool progress_show(progress_line *line, const char *text) {
  double now = job_now();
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
