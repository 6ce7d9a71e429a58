// Where the words leave most lengths unused, most misses are expected to fail
// on their length, and the lookup tests that before it reads anything.
// RUN: env PERFECT_SWITCH_OPTIONS='force;print' %clang %{rewrite} -std=c++17 \
// RUN:   -S -emit-llvm %s -o %t.ll 2>&1 | FileCheck %s
// RUN: FileCheck %s --check-prefix=IR --input-file=%t.ll

#include <string_view>

// clang-format off
#define IS(word, value) if (s == word) return value;

// CHECK-LABEL: in sparse on sized string
// CHECK:       steps, 1 tests
// IR-LABEL: @sparse(
// IR-NOT:   load
// IR:       br i1
extern "C" int sparse(std::string_view s) {
  IS("ssh", 4) IS("imap", 9) IS("kerberos-password", 2) IS("ftp", 7)
  IS("netbios-datagram-service", 1) IS("http", 8) IS("ldap", 3)
  return 0;
}

// CHECK-LABEL: in dense on sized string
// CHECK:       steps, 0 tests
// IR-LABEL: @dense(
// IR-NOT:   br i1
// IR:       ret i32
extern "C" int dense(std::string_view s) {
  IS("ssh", 4) IS("imap", 9) IS("https", 2) IS("ftp", 7) IS("telnet", 1)
  IS("http", 8) IS("ms", 3)
  return 0;
}
