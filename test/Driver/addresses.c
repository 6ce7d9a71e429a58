// Addresses that are not constants at link time stay out of tables.

// DEFINE: %{compile} = %forced -O2 -S -emit-llvm %s -o -
// DEFINE: %{check} = FileCheck %s \
// DEFINE:   --implicit-check-not="{{^@perfect.switch.table.*@object}}"

// RUN: %{compile} -fno-pic -DSTORAGE= | FileCheck %s -check-prefix=PLAIN
// RUN: %{compile} -fPIC -DSTORAGE="static const" \
// RUN:   | FileCheck %s -check-prefix=PLAIN
// PLAIN: {{^@perfect.switch.table.*@object}}

// RUN: %{compile} -fno-pic -DSTORAGE=_Thread_local | %{check}
// RUN: %{compile} --target=x86_64-windows-msvc -DIMPORTED | %{check}
// RUN: %if arm-registered-target %{ \
// RUN:   %{compile} --target=armv7-none-eabi -frwpi -DSTORAGE= | %{check} %}
// RUN: %if arm-registered-target %{ %{compile} --target=armv7-none-eabi \
// RUN:   -fropi -DSTORAGE="static const" | %{check} %}

// Position-independent code could hold them only as distances from the table.
// These builds have none, or a pointer would get the table's tag.
// DEFINE: %{relative} = %{compile} -fPIC -DSTORAGE="static const"
// RUN: %{relative} -m32 | %{check}
// RUN: %{relative} -fsanitize=hwaddress | %{check}
// RUN: %{relative} -fsanitize=hwaddress -DUNCHECKED | %{check}
// Clang 20 tags no constants.
// RUN: %if aarch64-registered-target && !llvm-20 %{ %{relative} \
// RUN:   --target=aarch64-linux-android -march=armv8.5-a+memtag \
// RUN:   -fsanitize=memtag-globals | %{check} %}

// CHECK: define {{.*}} @find(

#include "Inputs/keys.h"

#ifdef IMPORTED
#define DECLARE(key, position) __declspec(dllimport) int object##position;
#else
#define DECLARE(key, position) STORAGE int object##position = key;
#endif
CASES(DECLARE)

#define ADDRESS(key, position)                                                 \
  case key:                                                                    \
    return &object##position;
#ifdef UNCHECKED
int checked(const int *object) { return *object; }
__attribute__((no_sanitize("hwaddress")))
#endif
const int *find(int key) {
  switch (key) { CASES(ADDRESS) }
  return 0;
}
