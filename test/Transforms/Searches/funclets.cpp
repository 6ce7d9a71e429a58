// Windows drops a call in a handler that does not name its funclet, so a lookup
// there makes none.
// REQUIRES: x86-registered-target
// DEFINE: %{compile} = env PERFECT_SWITCH_OPTIONS=force %clang %{rewrite} \
// DEFINE:   -fexceptions -fcxx-exceptions -S -emit-llvm %s -o - 2>&1

// RUN: %{compile} --target=x86_64-linux-gnu | FileCheck %s --check-prefix=LINUX
// LINUX: rewrote string chain of 6 cases
// LINUX: call {{.*}} @perfect.switch.follow

// RUN: %{compile} --target=x86_64-pc-windows-msvc | FileCheck %s \
// RUN:   --implicit-check-not=@perfect.switch.follow --implicit-check-not=@memchr
// CHECK: rewrote string chain of 6 cases

void attempt();
void use(int);

#define IS(word)                                                               \
  (s[0] == word[0] && s[1] == word[1] && s[2] == word[2] && (!word[2] || !s[3]))

void handle(const char *s) {
  try {
    attempt();
  } catch (...) {
    use(IS("up")    ? 17
        : IS("on")  ? 4
        : IS("off") ? 29
        : IS("low") ? 8
        : IS("max") ? 51
        : IS("min") ? 3
                    : 0);
  }
}
