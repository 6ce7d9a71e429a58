/* Sets of forty, which is more than LLVM unrolls, in ascending order. The tests
   look for the first, one from the middle and the last: they give 11, 22
   and 33. */
// clang-format off
#define NUMBERS(X)                                                             \
  X(7, 11) X(404, 22) X(869, 118) X(1910, 135) X(3408, 213) X(6692, 132)       \
  X(7429, 133) X(10289, 100) X(11942, 101) X(14213, 153) X(16169, 155)         \
  X(16331, 142) X(16350, 238) X(16750, 174) X(18326, 180) X(23506, 150)        \
  X(24375, 152) X(24963, 146) X(26758, 234) X(30525, 198) X(30750, 176)        \
  X(34746, 105) X(35645, 192) X(37623, 240) X(40832, 121) X(42541, 219)        \
  X(42741, 247) X(45259, 243) X(47928, 108) X(48499, 237) X(48623, 138)        \
  X(50192, 204) X(50863, 177) X(52123, 175) X(55083, 242) X(55159, 229)        \
  X(56859, 186) X(56924, 190) X(59051, 143) X(60001, 33)

#define NAMES(X)                                                               \
  X("add", 11) X("address", 140) X("align", 118) X("and", 135)                 \
  X("branch", 213) X("call", 132) X("clear", 133) X("compare", 100)            \
  X("copy", 101) X("divide", 153) X("enter", 155) X("exchange", 142)           \
  X("fence", 238) X("halt", 174) X("increment", 180) X("jump", 150)            \
  X("leave", 152) X("load", 22) X("loop", 234) X("modulo", 198)                \
  X("move", 176) X("multiply", 105) X("negate", 192) X("not", 240)             \
  X("or", 121) X("pop", 219) X("push", 247) X("return", 243) X("rotate", 108)  \
  X("select", 237) X("shift", 138) X("sign", 204) X("square", 177)             \
  X("store", 175) X("subtract", 242) X("swap", 229) X("test", 186)             \
  X("trap", 190) X("wait", 143) X("zero", 33)

#define RANGES(X)                                                              \
  X(48, 57) X(117, 142) X(202, 292) X(352, 355) X(1055, 1145) X(1152, 1152)    \
  X(1212, 1212) X(1272, 1362) X(1364, 1764) X(2464, 2489) X(3189, 3589)        \
  X(3591, 3681) X(3683, 5183) X(5190, 5590) X(5597, 5597) X(5604, 5694)        \
  X(5754, 6154) X(6214, 6614) X(6674, 6764) X(6766, 7166) X(7226, 7251)        \
  X(7253, 7343) X(7345, 7348) X(7408, 7808) X(10808, 10833) X(10840, 10865)    \
  X(10925, 12425) X(15425, 15425) X(15485, 16985) X(17045, 17070)              \
  X(17077, 17077) X(17084, 18584) X(18644, 18734) X(18741, 20241)              \
  X(20243, 20243) X(23243, 23643) X(24343, 24343) X(24350, 25850)              \
  X(28850, 28875) X(28935, 29025)
// clang-format on

#define ROW(key, value) {key, value},
#define KEY(key, value) key,
#define COUNT(table) (int)(sizeof table / sizeof *table)
#define NOINLINE __attribute__((noinline))
