/* Twelve words of many lengths, with their values. LLVM turns a comparison with
   one of the short ones into tests of bytes. */
// clang-format off
#define WORDS(WORD)                                                            \
  WORD("if", 17) WORD("", 4) WORD("else", 29) WORD("x", 8) WORD("while", 51)   \
  WORD("do", 3) WORD("continue", 77) WORD("for", 12) WORD("break", 40)         \
  WORD("static_assert", 9) WORD("case", 63) WORD("reinterpret_cast", 21)
// clang-format on
