/* Records a game's bodies for Shadowbox, from C or C++. Call log_body for each on every frame, and then
   log_next_tick. Semicolons part the cells, so a locale with decimal commas does no harm. */
#include <stdio.h>

static FILE* log_file;
static long log_tick;

static void log_body(const char* name, double x, double y, double w, double h, const char* kind) {
  if (!log_file && (log_file = fopen("recording.csv", "w"))) fputs("tick;name;x;y;w;h;kind\n", log_file);
  if (log_file)
    fprintf(log_file, "%ld;%s;%.17g;%.17g;%.17g;%.17g;%s\n", log_tick, name, x, y, w, h, kind);
}

static void log_next_tick(void) {
  ++log_tick;
  if (log_file) fflush(log_file);
}
