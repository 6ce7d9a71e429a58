//===- Compare.cpp - Checks and times two builds of example.c -------------===//

#include "Timing.h"
#include <cstdio>
#include <random>
#include <string_view>

extern "C" unsigned stock(unsigned Format);
extern "C" unsigned hashed(unsigned Format);

/// Calls \p Visit with every code made of digits, capitals and spaces.
template <typename VisitFn> static void forEachCode(VisitFn Visit) {
  constexpr std::string_view Alphabet = " 0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
  for (char A : Alphabet)
    for (char B : Alphabet)
      for (char C : Alphabet)
        for (char D : Alphabet)
          Visit(A | B << 8 | C << 16 | D << 24);
}

template <unsigned Lookup(unsigned)>
static void lookUpAll(const std::vector<unsigned> &Codes) {
  for (unsigned Code : Codes)
    bench::keep(Lookup(Code));
}

static void compareTimes(const char *Title,
                         const std::vector<unsigned> &Codes) {
  std::vector<double> Times = bench::race(2, [&](size_t I) {
    I == 0 ? lookUpAll<stock>(Codes) : lookUpAll<hashed>(Codes);
  });
  std::printf("%-26s %7.2f ns %9.2f ns %9.1fx\n", Title,
              Times[0] / Codes.size(), Times[1] / Codes.size(),
              Times[0] / Times[1]);
}

int main() {
  std::vector<unsigned> Formats;
  unsigned NumTried = 0, NumWrong = 0;
  forEachCode([&](unsigned Code) {
    ++NumTried;
    NumWrong += stock(Code) != hashed(Code);
    if (stock(Code))
      Formats.push_back(Code);
  });
  if (NumWrong) {
    std::printf("The results differ on %u codes.\n", NumWrong);
    return 1;
  }
  std::printf("The results agree on all %u codes tried, %zu of them known.\n\n",
              NumTried, Formats.size());

  std::mt19937 Random(1);
  std::vector<unsigned> Codes(1 << 17);
  for (unsigned &Code : Codes)
    Code = Formats[Random() % Formats.size()];
  std::printf("%-26s %10s %12s %10s\n", "Per lookup", "clang", "with plugin",
              "speed-up");
  compareTimes("Formats in random order", Codes);
  compareTimes("Always the same format", std::vector(Codes.size(), Codes[0]));
}
