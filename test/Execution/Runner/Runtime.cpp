//===- Runtime.cpp - What generated functions run against -----------------===//

#include "Runtime.h"
#include <array>
#include <csetjmp>
#include <csignal>
#include <cstring>
#include <sys/time.h>

using namespace switchdiff;

static sigjmp_buf Escape;
static Outcome Current;
static volatile std::sig_atomic_t IsRunning;
static volatile std::sig_atomic_t TicksInThisRun;

static uint64_t mix(uint64_t Hash, uint64_t Value) {
  Hash = (Hash ^ Value) * 0x9e3779b97f4a7c15;
  return (Hash ^ Hash >> 29) + 1;
}

[[noreturn]] static void escape(const char *Fault) {
  Current.Fault = Fault;
  siglongjmp(Escape, 1);
}

static uint64_t observe(uint64_t Value) {
  return Current.Trace = mix(Current.Trace, Value);
}

static uint64_t observeOther(uint64_t Value) { return observe(~Value); }

/// Each module has its own globals, so compare contents and not addresses.
static uint64_t observePointer(const void *Pointer) {
  uint32_t Contents = 0;
  if (Pointer)
    std::memcpy(&Contents, Pointer, sizeof(Contents));
  return observe(Contents);
}

static uint64_t observeAndThrowIfOdd(uint64_t Value) {
  uint64_t Result = observe(Value);
  if (Value & 1)
    throw 0;
  return Result;
}

[[noreturn]] static void observeAndStop(uint64_t Value) {
  observe(Value);
  escape(nullptr);
}

static void check(bool Holds, const char *Fault) {
  if (!Holds)
    escape(Fault);
}

static void onSignal(int Signal) {
  if (Signal == SIGVTALRM) {
    if (IsRunning && ++TicksInThisRun > 1)
      escape("endless loop");
    return;
  }
  if (IsRunning)
    escape("crash");
  // The fault is the compiler's, and recurs on return.
  std::signal(Signal, SIG_DFL);
}

void switchdiff::catchFaults() {
  struct sigaction Action = {};
  Action.sa_handler = onSignal;
  Action.sa_flags = SA_NODEFER | SA_RESTART;
  for (int Signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGVTALRM})
    sigaction(Signal, &Action, nullptr);
  itimerval EveryCPUSecond = {{1, 0}, {1, 0}};
  setitimer(ITIMER_VIRTUAL, &EveryCPUSecond, nullptr);
}

Outcome switchdiff::run(TestFunction *Function, Key Input) {
  alignas(64) static std::array<uint64_t, 8> Memory;
  for (unsigned I = 0; I < Memory.size(); ++I)
    Memory[I] = 0x0706050403020100 + I * 0x0808080808080808;
  Current = {};
  TicksInThisRun = 0;
  if (!sigsetjmp(Escape, /*savemask=*/0)) {
    IsRunning = true;
    observe(Function(Input, Input >> 64, mix(1, Input), Memory.data()));
  }
  IsRunning = false;
  uint64_t Contents = 0;
  for (uint64_t Word : Memory)
    Contents = Contents * 31 + Word;
  observe(Contents);
  return Current;
}

std::vector<std::pair<const char *, void *>> switchdiff::runtimeSymbols() {
  static char ExternalBytes[] = "Bytes that no module defines or may assume.";
  auto Address = [](auto *Symbol) { return reinterpret_cast<void *>(Symbol); };
  return {{"observe", Address(observe)},
          {"observe_other", Address(observeOther)},
          {"observe_pointer", Address(observePointer)},
          {"observe_and_throw_if_odd", Address(observeAndThrowIfOdd)},
          {"observe_and_stop", Address(observeAndStop)},
          {"check", Address(check)},
          {"external_bytes", ExternalBytes}};
}
