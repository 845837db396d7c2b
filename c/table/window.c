#include "table/window.h"

#include <string.h>

#include "base/job.h"

enum { BYTES_BETWEEN_POLLS = 1 << 22 };

static void copy_from_memory(const void *context, size_t offset, size_t count, char *to) {
  memcpy(to, (const char *)context + offset, count);
}

table_text table_text_in_memory(span bytes, size_t window_size) {
  return (table_text){bytes.size, window_size, copy_from_memory, bytes.at};
}

/* A carriage return that comes last may have a line feed behind it. */
static size_t whole_lines(const char *bytes, size_t count) {
  count -= bytes[count - 1] == '\r';
  while (count && bytes[count - 1] != '\n' && bytes[count - 1] != '\r')
    count--;
  return count;
}

void window_load(window *view, size_t offset, scanner *input) {
  table_text *text = &view->text;
  size_t count, rest = text->size - offset;
  for (;; text->window *= 2) {
    count = MIN(text->window, rest);
    view->bytes = pool_resize(input->memory, view->bytes, count + 1, 1);
    for (size_t done = 0; done < count; done += BYTES_BETWEEN_POLLS) {
      job_poll();
      text->fetch(text->context, offset + done, MIN(count - done, BYTES_BETWEEN_POLLS),
                  view->bytes + done);
    }
    if (count == rest)
      break;
    count = whole_lines(view->bytes, count);
    if (count)
      break;
  }
  view->bytes[count] = '\n';
  view->start = offset;
  view->end = offset + count;
  input->next.at = view->bytes;
  input->end = view->bytes + count;
}

bool window_advance(window *view, scanner *input) {
  size_t offset = window_offset(view, input);
  if (offset == view->text.size)
    return false;
  if (offset == view->start)
    view->text.window *= 2;
  window_load(view, offset, input);
  return true;
}
