// Two functions that pass each other literals are each copied only so often,
// though LTO's compile step keeps their inline bodies.
// RUN: %forced -O2 -flto=thin -S -emit-llvm %s -o - | FileCheck %s
// CHECK:     define internal {{.*}} @ping.measured(
// CHECK-NOT: define

#include "Inputs/keys.h"

void send(const char *text, unsigned long length);
int next(void);
inline void ping(const char *text, int key), pong(const char *text, int key);

#define PING(key, position) case key: return ping("key " #key, next());
#define PONG(key, position) case key: return pong("key " #key, next());
#define BODY(CALL)                                                             \
  send(text, __builtin_strlen(text));                                          \
  switch (key) { CASES(CALL) }                                                 \
  send(text, 0);
inline void ping(const char *text, int key) { BODY(PONG) }
inline void pong(const char *text, int key) { BODY(PING) }
void serve(const char *text, int key) { BODY(PING) }
