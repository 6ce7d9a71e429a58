// CASES(X) applies X to twelve scattered keys, each with its position.
// clang-format off
#define CASES(X)                                                               \
  X(3, 0) X(170, 1) X(1021, 2) X(4099, 3) X(9000, 4) X(20011, 5) X(65537, 6)   \
  X(131101, 7) X(700001, 8) X(1500450, 9) X(30000001, 10) X(2000000011, 11)
// clang-format on

// A case that picks a constant, unrelated to its key and its position.
#define VALUE(key, position)                                                   \
  case key:                                                                    \
    return key % 97 + position * position;

// A case with code that cannot be merged with that of another.
#define CODE(key, position)                                                    \
  case key:                                                                    \
    __asm__ volatile("/* " #position " */");                                   \
    return position + 1;

#define NAME(key, position)                                                    \
  case key:                                                                    \
    return "name " #key;

#define NOINLINE __attribute__((noinline))
