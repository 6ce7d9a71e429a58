// Tables that a loop reaches through a pointer. Each that the pointer may be
// gets a lookup.
// RUN: %{print} %s -o %t.ll 2>&1 | FileCheck %s
// RUN: %{settled}

#include "tables.h"
#include <string.h>

struct row { const char *name; int value; };
#define OTHER(name, value) {name "2", value + 1},
static const struct row first[] = {NAMES(ROW) {0}}, second[] = {NAMES(OTHER) {0}};

#define SEARCH(table)                                                          \
  for (const struct row *row = table; row->name; ++row)                        \
    if (!strcmp(s, row->name))                                                 \
      return row->value;                                                       \
  return -1

NOINLINE static int find(const struct row *table, const char *s) { SEARCH(table); }
// CHECK-DAG: rewrote {{.*}} in 'first' {{.*[[:space:]].*}} in handed_first on
int handed_first(const char *s) { return find(first, s); }
// CHECK-DAG: rewrote {{.*}} in 'second' {{.*[[:space:]].*}} in handed_second on
int handed_second(const char *s) { return find(second, s); }

// CHECK-DAG: rewrote {{.*}} in 'first' {{.*[[:space:]].*}} in by_flag on
// CHECK-DAG: rewrote {{.*}} in 'second' {{.*[[:space:]].*}} in by_flag on
int by_flag(const char *s, int flag) { SEARCH(flag ? first : second); }

// CHECK-DAG: rewrote {{.*}} in 'first' {{.*[[:space:]].*}} in nested on
// CHECK-DAG: rewrote {{.*}} in 'second' {{.*[[:space:]].*}} in nested on
int nested(const char *s, int kind) {
  static const struct { int id; const struct row *rows; } kinds[] = {
      {4, first}, {9, second}};
  SEARCH(kinds[kind].rows);
}

NOINLINE static const struct row *get_rows(int kind) { return kind ? first : second; }
// CHECK-DAG: rewrote {{.*}} in 'first' {{.*[[:space:]].*}} in by_accessor on
// CHECK-DAG: rewrote {{.*}} in 'second' {{.*[[:space:]].*}} in by_accessor on
int by_accessor(const char *s, int kind) { SEARCH(get_rows(kind)); }

struct parser { const struct row *keywords; };
void set_up(struct parser *parser) { parser->keywords = first; }
// Any other pointer gets the old loop.
// CHECK-DAG: rewrote {{.*}} in 'first' {{.*[[:space:]].*}} in from_memory on
int from_memory(const struct parser *parser, const char *s) { SEARCH(parser->keywords); }

static struct row unwritten[] = {NAMES(ROW) {0}};
static struct row *current;
void choose(int on) { current = on ? unwritten : 0; }
// Nothing can write this table, though its address is passed around.
// CHECK-DAG: rewrote {{.*}} in 'unwritten' {{.*[[:space:]].*}} in not_const on
int not_const(const char *s) { SEARCH(current); }

static struct row written[] = {NAMES(ROW) {0}};
static struct row *editable;
void edit(int on) { editable = on ? written : 0; }
void rename_row(int i, const char *name) { editable[i].name = name; }
// CHECK-DAG: :[[@LINE+1]]:{{.*}} left search of {{.*}} in 'written' alone: the table is written
int may_be_written(const char *s) { SEARCH(written); }
