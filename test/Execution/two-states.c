// What was ruled out under one value of a state says nothing of another.
// RUN: %clang -O2 -fpass-plugin=%plugin %s -o %t && %t | FileCheck %s
// CHECK: 6 7 0 0

#include <stdio.h>
#include <string.h>

__attribute__((noinline)) int lookUp(int state, const char *text) {
  char token[16];
  if (sscanf(text, "%15s", token) != 1)
    return -1;
  if (state == 7) {
    if (!strcmp(token, "east")) return 1;
    if (!strcmp(token, "west")) return 2;
    if (!strcmp(token, "left")) return 3;
    if (!strcmp(token, "down")) return 4;
    if (!strcmp(token, "back")) return 5;
    if (!strcmp(token, "home")) return 6;
  } else if (state == 6 && !strcmp(token, "home")) {
    return 7;
  }
  return 0;
}

int main(void) {
  printf("%d %d %d %d\n", lookUp(7, "home"), lookUp(6, "home"),
         lookUp(6, "east"), lookUp(5, "home"));
}
