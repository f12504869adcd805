/* Links a game in C or C++ to Shadowbox, and records it when it runs alone. docs/linking.md says how.
   Include it in any number of source files, and use it from one thread. With MinGW, link with -lws2_32. */
#ifndef SHADOWBOX_LOG_H
#define SHADOWBOX_LOG_H

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#include <winsock2.h>
#ifdef _MSC_VER
#pragma comment(lib, "ws2_32")
#endif
#define SHADOWBOX_SHARED __declspec(selectany)
typedef SOCKET shadowbox_socket;
#else
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#define SHADOWBOX_SHARED __attribute__((weak))
typedef int shadowbox_socket;
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  char* bytes;
  size_t size, room;
} shadowbox_text;

struct shadowbox_link {
  int is_linked, is_unseen, rows, was_over;
  long tick;
  const char *outcome, *phase;
  void (*restart)(const char* level);
  void (*show)(void);
  FILE* file;
  shadowbox_socket socket;
  shadowbox_text greeting, declared, frame, outbox, inbox;
  size_t line_size;    /* Of the message at the head of the inbox. */
  const char* to_play; /* Within that, the keys of the ticks to come. */
  char held[8];
  struct {
    const char* name;
    double* as_double;
    float* as_float;
  } parameters[100];
  struct {
    void* start;
    size_t size;
  } states[64];
  int parameter_count, state_count;
  shadowbox_text* slots;
  size_t slot_count;
};
/* The linker keeps one of these, however many files include this. */
#if defined(__cplusplus)
SHADOWBOX_SHARED struct shadowbox_link shadowbox_the_link = {};
#else
SHADOWBOX_SHARED struct shadowbox_link shadowbox_the_link = {0};
#endif
#define SHADOWBOX (&shadowbox_the_link)

static inline void shadowbox_add(shadowbox_text* text, const void* bytes, size_t size) {
  if (text->size + size + 1 > text->room) {
    text->room = (text->size + size + 1) * 2;
    text->bytes = (char*)realloc(text->bytes, text->room);
    if (!text->bytes) abort();
  }
  if (size) memcpy(text->bytes + text->size, bytes, size);
  text->bytes[text->size += size] = 0;
}

static inline void shadowbox_add_text(shadowbox_text* text, const char* more) { shadowbox_add(text, more, strlen(more)); }

static inline void shadowbox_add_string(shadowbox_text* text, const char* before, const char* string) {
  char escaped[8];
  shadowbox_add_text(text, before);
  shadowbox_add_text(text, "\"");
  for (; string && *string; ++string) {
    const int is_plain = (unsigned char)*string >= ' ' && *string != '"' && *string != '\\';
    if (!is_plain) snprintf(escaped, sizeof escaped, "\\u%04x", (unsigned char)*string);
    shadowbox_add(text, is_plain ? string : escaped, is_plain ? 1 : 6);
  }
  shadowbox_add_text(text, "\"");
}

/* With a decimal point, whatever the locale has. */
static inline void shadowbox_add_number(shadowbox_text* text, const char* before, double number) {
  char digits[40], *comma;
  if (!(number > -1e300 && number < 1e300)) {
    strcpy(digits, "\"nan\"");
  } else if (number > -1e9 && number < 1e9 && number == (double)(long)number) {
    snprintf(digits, sizeof digits, "%ld", (long)number);
  } else {
    snprintf(digits, sizeof digits, "%.17g", number);
    if ((comma = strchr(digits, ',')) != NULL) *comma = '.';
  }
  shadowbox_add_text(text, before);
  shadowbox_add_text(text, digits);
}

static inline void shadowbox_begin_row(const char* name) {
  if (SHADOWBOX->rows++) shadowbox_add_text(&SHADOWBOX->frame, SHADOWBOX->is_linked ? "}," : "}\n");
  shadowbox_add_text(&SHADOWBOX->frame, "{");
  if (!SHADOWBOX->is_linked) shadowbox_add_number(&SHADOWBOX->frame, "\"tick\":", (double)SHADOWBOX->tick);
  if (!SHADOWBOX->is_linked) shadowbox_add_text(&SHADOWBOX->frame, SHADOWBOX->was_over && !SHADOWBOX->outcome ? ",\"placed\":true," : ",");
  shadowbox_add_string(&SHADOWBOX->frame, "\"name\":", name);
  if (SHADOWBOX->phase) shadowbox_add_string(&SHADOWBOX->frame, ",\"phase\":", SHADOWBOX->phase);
}

/* Says where a body is. It stays there until it is next logged. The kind may be NULL. */
static inline void log_body(const char* name, double x, double y, double w, double h, const char* kind) {
  shadowbox_begin_row(name);
  shadowbox_add_number(&SHADOWBOX->frame, ",\"x\":", x);
  shadowbox_add_number(&SHADOWBOX->frame, ",\"y\":", y);
  shadowbox_add_number(&SHADOWBOX->frame, ",\"w\":", w);
  shadowbox_add_number(&SHADOWBOX->frame, ",\"h\":", h);
  shadowbox_add_string(&SHADOWBOX->frame, ",\"kind\":", kind);
}

/* Gives the body that was last logged a further column, such as "dashes", "diameter" or "placed". */
static inline void log_number(const char* column, double value) {
  shadowbox_add_string(&SHADOWBOX->frame, ",", column);
  shadowbox_add_number(&SHADOWBOX->frame, ":", value);
}

static inline void log_gone(const char* name) {
  shadowbox_begin_row(name);
  log_number("gone", 1);
}

/* Names the step of this tick that the next rows belong to. */
static inline void log_phase(const char* name) { SHADOWBOX->phase = name; }
static inline void log_win(void) { SHADOWBOX->outcome = ",\"won\":true"; }
static inline void log_lose(void) { SHADOWBOX->outcome = SHADOWBOX->outcome ? SHADOWBOX->outcome : ",\"lost\":true"; }

static inline int log_is_linked(void) { return getenv("SHADOWBOX_LINK") != NULL; }
/* Whether anyone is looking at this tick. If not, skip drawing it and waiting for the next. */
static inline int log_is_seen(void) { return !SHADOWBOX->is_linked || (!SHADOWBOX->is_unseen && !SHADOWBOX->to_play); }

/* Whether a key is held, as one of U, D, L, R, J and K. `real` is what the keyboard says. */
static inline int log_key(char letter, int real) {
  if (!SHADOWBOX->is_linked && real && !strchr(SHADOWBOX->held, letter) && strlen(SHADOWBOX->held) < 7) strncat(SHADOWBOX->held, &letter, 1);
  return SHADOWBOX->is_linked ? strchr(SHADOWBOX->held, letter) != NULL : real;
}

static inline void shadowbox_declare(const char* name, double* as_double, float* as_float, double least, double most) {
  const int i = SHADOWBOX->parameter_count++;
  if (i >= 100) abort();
  SHADOWBOX->parameters[i].name = name;
  SHADOWBOX->parameters[i].as_double = as_double;
  SHADOWBOX->parameters[i].as_float = as_float;
  shadowbox_add_string(&SHADOWBOX->declared, i ? "," : "", name);
  shadowbox_add_number(&SHADOWBOX->declared, ":{\"default\":", as_double ? *as_double : (double)*as_float);
  shadowbox_add_number(&SHADOWBOX->declared, ",\"min\":", least);
  shadowbox_add_number(&SHADOWBOX->declared, ",\"max\":", most);
  shadowbox_add_text(&SHADOWBOX->declared, "}");
}

/* These four come before log_link. The first two make a slider of a variable. */
static inline void log_parameter(const char* name, double* value, double least, double most) {
  shadowbox_declare(name, value, NULL, least, most);
}
static inline void log_float_parameter(const char* name, float* value, double least, double most) {
  shadowbox_declare(name, NULL, value, least, most);
}
/* Adds a key to the greeting, with its value as JSON, as in log_describe("field", "[320,240]"). */
static inline void log_describe(const char* key, const char* json) {
  shadowbox_add_string(&SHADOWBOX->greeting, ",", key);
  shadowbox_add_text(&SHADOWBOX->greeting, ":");
  shadowbox_add_text(&SHADOWBOX->greeting, json);
}
/* Names memory that holds the game's state. If all of it is named, rewinding is a copy. */
static inline void log_state(void* start, size_t size) {
  if (SHADOWBOX->state_count >= 64) abort();
  SHADOWBOX->states[SHADOWBOX->state_count].start = start;
  SHADOWBOX->states[SHADOWBOX->state_count++].size = size;
}

static inline void shadowbox_flush(void) {
  size_t sent = 0;
  while (sent < SHADOWBOX->outbox.size) {
    const size_t rest = SHADOWBOX->outbox.size - sent;
    const long count = (long)send(SHADOWBOX->socket, SHADOWBOX->outbox.bytes + sent, rest < 32768 ? (unsigned short)rest : 32768, 0);
    if (count <= 0) exit(0);
    sent += (size_t)count;
  }
  SHADOWBOX->outbox.size = 0;
}

static inline void shadowbox_end_frame(void) {
  SHADOWBOX->phase = NULL;
  if (SHADOWBOX->show) SHADOWBOX->show();
  if (SHADOWBOX->is_linked) {
    shadowbox_add_text(&SHADOWBOX->outbox, "{\"bodies\":[");
    shadowbox_add(&SHADOWBOX->outbox, SHADOWBOX->frame.bytes, SHADOWBOX->frame.size);
    shadowbox_add_text(&SHADOWBOX->outbox, SHADOWBOX->rows ? "}]" : "]");
    shadowbox_add_text(&SHADOWBOX->outbox, SHADOWBOX->outcome ? SHADOWBOX->outcome : "");
    shadowbox_add_text(&SHADOWBOX->outbox, "}\n");
    if (SHADOWBOX->outcome) SHADOWBOX->to_play = NULL;
    if (!SHADOWBOX->to_play || SHADOWBOX->outbox.size > 4096) shadowbox_flush();
  } else if (SHADOWBOX->file || (SHADOWBOX->file = fopen("recording.jsonl", "w")) != NULL) {
    if (SHADOWBOX->rows) fprintf(SHADOWBOX->file, "%s}\n", SHADOWBOX->frame.bytes);
    fprintf(SHADOWBOX->file, "{\"tick\":%ld,\"keys\":\"%s\"%s}\n", SHADOWBOX->tick, SHADOWBOX->held, SHADOWBOX->outcome ? SHADOWBOX->outcome : "");
    fflush(SHADOWBOX->file);
    SHADOWBOX->held[0] = 0;
  }
  SHADOWBOX->was_over = SHADOWBOX->outcome != NULL;
  SHADOWBOX->outcome = SHADOWBOX->phase = NULL;
  SHADOWBOX->frame.size = 0;
  SHADOWBOX->rows = 0;
}

static inline char* shadowbox_receive(void) {
  char piece[4096], *end;
  shadowbox_add(&SHADOWBOX->inbox, "", 0);
  SHADOWBOX->inbox.size -= SHADOWBOX->line_size;
  memmove(SHADOWBOX->inbox.bytes, SHADOWBOX->inbox.bytes + SHADOWBOX->line_size, SHADOWBOX->inbox.size + 1);
  while ((end = strchr(SHADOWBOX->inbox.bytes, '\n')) == NULL) {
    const long count = (long)recv(SHADOWBOX->socket, piece, sizeof piece, 0);
    if (count <= 0) exit(0);
    shadowbox_add(&SHADOWBOX->inbox, piece, (size_t)count);
  }
  *end = 0;
  SHADOWBOX->line_size = (size_t)(end - SHADOWBOX->inbox.bytes) + 1;
  return SHADOWBOX->inbox.bytes;
}

/* What follows "key": in a message, or NULL. */
static inline const char* shadowbox_value(const char* message, const char* key) {
  const size_t size = strlen(key);
  const char* found;
  for (found = strstr(message + 1, key); found; found = strstr(found + 1, key)) {
    if (found[-1] == '"' && found[size] == '"' && found[size + 1] == ':') return found + size + 2;
  }
  return NULL;
}

static inline void shadowbox_set(const char* values) {
  int i;
  for (i = 0; i < SHADOWBOX->parameter_count; ++i) {
    const char* value = shadowbox_value(values, SHADOWBOX->parameters[i].name);
    char digits[40] = "", *point;
    if (!value || sscanf(value, "%39[^,}]", digits) != 1) continue;
    if ((point = strchr(digits, '.')) != NULL) *point = *localeconv()->decimal_point;
    if (SHADOWBOX->parameters[i].as_double) *SHADOWBOX->parameters[i].as_double = strtod(digits, NULL);
    if (SHADOWBOX->parameters[i].as_float) *SHADOWBOX->parameters[i].as_float = (float)strtod(digits, NULL);
  }
}

static inline void shadowbox_start(const char* start) {
  const char *level = shadowbox_value(start, "level"), *values = shadowbox_value(start, "parameters");
  char name[256] = "";
  SHADOWBOX->tick = SHADOWBOX->rows = SHADOWBOX->held[0] = 0;
  SHADOWBOX->frame.size = 0;
  srand(1);
  shadowbox_set(values);
  SHADOWBOX->restart(sscanf(level, "\"%255[^\"]", name) == 1 ? name : NULL);
  shadowbox_set(values);
  SHADOWBOX->outcome = NULL;
  shadowbox_end_frame();
}

static inline void shadowbox_use_slot(char verb, size_t number) {
  shadowbox_text* slot;
  size_t at = sizeof SHADOWBOX->tick;
  int i;
  while (SHADOWBOX->slot_count <= number) {
    SHADOWBOX->slots = (shadowbox_text*)realloc(SHADOWBOX->slots, ++SHADOWBOX->slot_count * sizeof *slot);
    if (!SHADOWBOX->slots) abort();
    memset(&SHADOWBOX->slots[SHADOWBOX->slot_count - 1], 0, sizeof *slot);
  }
  slot = &SHADOWBOX->slots[number];
  if (verb == 's') slot->size = 0;
  if (verb == 's') shadowbox_add(slot, &SHADOWBOX->tick, sizeof SHADOWBOX->tick);
  if (verb == 'l') memcpy(&SHADOWBOX->tick, slot->bytes, sizeof SHADOWBOX->tick);
  for (i = 0; i < SHADOWBOX->state_count; at += SHADOWBOX->states[i++].size) {
    if (verb == 's') shadowbox_add(slot, SHADOWBOX->states[i].start, SHADOWBOX->states[i].size);
    if (verb == 'l') memcpy(SHADOWBOX->states[i].start, slot->bytes + at, SHADOWBOX->states[i].size);
  }
}

static inline void shadowbox_wait_for_a_tick(void) {
  size_t count;
  while (!SHADOWBOX->to_play) {
    const char* message = shadowbox_receive();
    if (!strncmp(message, "{\"start\":", 9)) shadowbox_start(message);
    if (!strncmp(message, "{\"set\":", 7)) shadowbox_set(message + 7);
    if (!strncmp(message, "{\"save\":", 8) || !strncmp(message, "{\"load\":", 8))
      shadowbox_use_slot(message[2], (size_t)strtoul(message + 8, NULL, 10));
    if (!strncmp(message, "{\"play\":[\"", 10)) SHADOWBOX->to_play = message + 10;
  }
  count = strcspn(SHADOWBOX->to_play, "\"");
  memcpy(SHADOWBOX->held, SHADOWBOX->to_play, count);
  SHADOWBOX->held[count] = 0;
  SHADOWBOX->to_play = SHADOWBOX->to_play[count + 1] == ',' ? SHADOWBOX->to_play + count + 3 : NULL;
  ++SHADOWBOX->tick;
  /* So that a state which is loaded gets the same numbers again, and drawing uses none up. */
  srand((unsigned)SHADOWBOX->tick * 2654435761U);
}

/* Call it once, just before the game's loop. `keys` are those that it reads, as in "LRJ". `restart` goes to a
   level's start, and gets NULL for the game's own choice. `show` logs the bodies, after each tick and restart. */
static inline void log_link(const char* keys, void (*restart)(const char* level), void (*show)(void)) {
  const char *link = getenv("SHADOWBOX_LINK"), *unseen = getenv("SHADOWBOX_UNSEEN");
  const unsigned char loopback[4] = {127, 0, 0, 1};
  const int yes = 1;
  struct sockaddr_in address;
#ifdef _WIN32
  WSADATA winsock;
  WSAStartup(MAKEWORD(2, 2), &winsock);
#endif
  SHADOWBOX->restart = restart;
  SHADOWBOX->show = show;
  if (!link || !strchr(link, ':')) return;
  memset(&address, 0, sizeof address);
  address.sin_family = AF_INET;
  address.sin_port = htons((unsigned short)strtol(link, NULL, 10));
  memcpy(&address.sin_addr, loopback, sizeof loopback);
  SHADOWBOX->socket = socket(AF_INET, SOCK_STREAM, 0);
  if (connect(SHADOWBOX->socket, (struct sockaddr*)&address, sizeof address) != 0) {
    perror("shadowbox_log.h: cannot connect to Shadowbox");
    exit(1);
  }
  setsockopt(SHADOWBOX->socket, IPPROTO_TCP, TCP_NODELAY, (const char*)&yes, sizeof yes);
  SHADOWBOX->is_linked = 1;
  SHADOWBOX->is_unseen = unseen && *unseen;
  shadowbox_add_string(&SHADOWBOX->outbox, "{\"link\":1,\"token\":", strchr(link, ':') + 1);
  shadowbox_add_string(&SHADOWBOX->outbox, ",\"keys\":", keys);
  shadowbox_add(&SHADOWBOX->outbox, SHADOWBOX->greeting.bytes, SHADOWBOX->greeting.size);
  shadowbox_add_text(&SHADOWBOX->outbox, SHADOWBOX->state_count ? ",\"saves\":true,\"parameters\":{" : ",\"parameters\":{");
  shadowbox_add(&SHADOWBOX->outbox, SHADOWBOX->declared.bytes, SHADOWBOX->declared.size);
  shadowbox_add_text(&SHADOWBOX->outbox, "}}\n");
  shadowbox_flush();
  shadowbox_wait_for_a_tick();
}

/* Call it at the end of each frame. */
static inline void log_next_tick(void) {
  shadowbox_end_frame();
  if (SHADOWBOX->is_linked) shadowbox_wait_for_a_tick();
  if (!SHADOWBOX->is_linked) ++SHADOWBOX->tick;
}

#undef SHADOWBOX
#ifdef __cplusplus
}
#endif
#endif
