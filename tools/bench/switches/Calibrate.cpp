//===- Calibrate.cpp - Measures the cost model's constants ----------------===//
//
// Prints the length of a cycle in nanoseconds, then what each event costs in
// cycles. The kernels are x86-64 assembly, so that no compiler changes them.
//
//===----------------------------------------------------------------------===//

#include "Timing.h"
#include <cstdint>
#include <cstdio>
#include <numeric>
#include <random>

constexpr size_t Steps = size_t(1) << 17;

/// Returns the nanoseconds of one `Step(I)`.
template <typename StepFn> static double timeStep(StepFn Step) {
  auto Run = [=](size_t) mutable {
#pragma GCC unroll 1
    for (size_t I = 0; I != Steps; ++I)
      Step(I);
  };
  return bench::race(1, Run, /*Rounds=*/25)[0] / Steps;
}

#define REPEAT(Count, Code) ".rept " #Count "\n" Code "\n.endr"

/// An addition that waits for the one before takes a cycle on any x86-64.
static double timeCycle() {
  auto Step = [Sum = uint64_t(0)](size_t I) mutable {
    asm volatile(REPEAT(32, "add %1, %0") : "+&r"(Sum) : "r"(I));
  };
  return timeStep(Step) / 32;
}

static double timeDependentMultiply() {
  auto Step = [Product = uint64_t(1)](size_t I) mutable {
    asm volatile(REPEAT(16, "imul %1, %0") : "+&r"(Product) : "r"(I));
  };
  return timeStep(Step) / 16;
}

static double timeIndependentOperation() {
  auto Step = [](size_t I) {
    asm volatile(REPEAT(8, "add %0, %%r8; xor %0, %%r9; sub %0, %%r10;"
                           "or %0, %%r11; add %0, %%rax; xor %0, %%rcx;"
                           "sub %0, %%rdx; and %0, %%rsi")
                 :
                 : "r"(I)
                 : "r8", "r9", "r10", "r11", "rax", "rcx", "rdx", "rsi");
  };
  return timeStep(Step) / 64;
}

static double timePredictedBranch(bool Taken) {
  auto Step = [=](size_t) {
    asm volatile(REPEAT(16, "test %0, %0; jnz 1f; nop; .p2align 4; 1:")
                 :
                 : "r"(Taken));
  };
  return timeStep(Step) / 16;
}

/// Goes through a table of offsets, as a switch does under PIC.
#define JUMP_TO_ONE_OF_16                                                      \
  "lea 2f(%%rip), %%rax; movslq (%%rax,%0,4), %%rcx; add %%rax, %%rcx;"        \
  "jmp *%%rcx; .p2align 4\n"                                                   \
  "2: .irp N,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15\n"                          \
  ".long 3f + 16 * \\N - 2b\n.endr\n"                                          \
  "3: " REPEAT(16, "jmp 4f; .p2align 4") "\n4:"

static double timeIndirectJump(const std::vector<uint8_t> &Choices) {
  return timeStep([Data = Choices.data()](size_t I) {
    asm volatile(JUMP_TO_ONE_OF_16 : : "r"(uint64_t(Data[I])) : "rax", "rcx");
  });
}

static double timeBranch(const std::vector<uint8_t> &Choices) {
  return timeStep([Data = Choices.data()](size_t I) {
    asm volatile("test $1, %0; jnz 1f; nop; 1:" : : "r"(Data[I]));
  });
}

/// Chases indices through the cache lines of \p Bytes, in a random order.
static double timeLoad(size_t Bytes, std::mt19937_64 &Random) {
  constexpr uint32_t PerLine = 64 / sizeof(uint32_t);
  std::vector<uint32_t> Lines(Bytes / 64), Next(Bytes / sizeof(uint32_t));
  std::iota(Lines.begin(), Lines.end(), 0);
  std::shuffle(Lines.begin(), Lines.end(), Random);
  for (size_t I = 0; I != Lines.size(); ++I)
    Next[Lines[I] * PerLine] = Lines[(I + 1) % Lines.size()] * PerLine;
  return timeStep([Data = Next.data(), At = uint64_t(0)](size_t) mutable {
    asm volatile("mov (%1,%0,4), %k0" : "+r"(At) : "r"(Data) : "memory");
  });
}

int main() {
  std::mt19937_64 Random(1);
  std::vector<uint8_t> Same(Steps, 1), Mixed(Steps);
  for (uint8_t &Choice : Mixed)
    Choice = Random() % 16;

  double Cycle = timeCycle();
  std::printf("%.4f\tnanoseconds per cycle\n", Cycle);
  auto Print = [&](const char *Event, double Nanoseconds) {
    std::printf("%.2f\t%s\n", Nanoseconds / Cycle, Event);
  };
  Print("Simple operation, independent of others", timeIndependentOperation());
  Print("Multiplication, latency", timeDependentMultiply());
  Print("Load from 16 KiB (L1), latency", timeLoad(16 << 10, Random));
  Print("Load from 256 KiB (L2), latency", timeLoad(256 << 10, Random));
  Print("Load from 4 MiB (L3), latency", timeLoad(4 << 20, Random));
  Print("Predicted branch, not taken", timePredictedBranch(false));
  Print("Predicted branch, taken", timePredictedBranch(true));
  // The kernel's jump back out and its loop are two taken branches.
  Print("Predicted jump through a table",
        timeIndirectJump(Same) - 2 * timePredictedBranch(true));
  // Chance guesses right once in 2 branches, and once in 16 jumps.
  Print("Mispredicted branch", (timeBranch(Mixed) - timeBranch(Same)) * 2);
  Print("Mispredicted jump through a table",
        (timeIndirectJump(Mixed) - timeIndirectJump(Same)) * 16 / 15);
}
