#define LLVM_DISABLE_ABI_BREAKING_CHECKS_ENFORCING 1
#include "words.h"
#include "llvm/ADT/StringSwitch.h"
#include <string>
#include <string_view>

#define EQUALS(word, value)                                                    \
  if (s == word)                                                               \
    return value;
#define CASE(word, value) .Case(word, value)
#define ROW(word, value) {word, value},

extern "C" {
int view(std::string_view s) { WORDS(EQUALS) return 0; }

// The later calls of operator== look cold, and are not inlined.
int string(const std::string &s) { WORDS(EQUALS) return 0; }

int string_switch(llvm::StringRef s) {
  return llvm::StringSwitch<int>(s) WORDS(CASE).Default(0);
}

int loop(std::string_view s) {
  static constexpr std::pair<std::string_view, int> Rows[] = {WORDS(ROW)};
#pragma nounroll
  for (auto [Name, Value] : Rows)
    if (Name == s)
      return Value;
  return 0;
}
}

// REMARK-COUNT-4: rewrote string chain of 12 cases {{.*}} (value form)
// CHECK-LABEL: define {{.*}} @view(
// CHECK-NOT:   {{ br i1 | switch | invoke | call [^@]*@(_Z|bcmp|memcmp)}}
// CHECK-LABEL: define {{.*}} @loop(
// CHECK-NOT:   {{ br i1 | switch | invoke | call [^@]*@(_Z|bcmp|memcmp)}}
// CHECK:       ret i32
