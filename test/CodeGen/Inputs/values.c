// Strided keys, so that every method applies.
#define PICK(Type, Name, A, B, C, D, E, F, G, Default)                         \
  Type Name(int X, Type Old) {                                                 \
    switch (X) {                                                               \
    case 1000:                                                                 \
      return A;                                                                \
    case 101000:                                                               \
      return B;                                                                \
    case 301000:                                                               \
      return C;                                                                \
    case 401000:                                                               \
      return D;                                                                \
    case 601000:                                                               \
      return E;                                                                \
    case 701000:                                                               \
      return F;                                                                \
    case 901000:                                                               \
      return G;                                                                \
    default:                                                                   \
      return Default;                                                          \
    }                                                                          \
  }

PICK(char, pickByte, 5, 9, 100, 3, 77, 41, 12, 0)
PICK(short, pickShort, 5000, 9, 100, 3, 7700, 41, -12, 1)
PICK(long, pickLong, 1L << 40, 9, 100, 3, 77, 41, 12, -1)
PICK(double, pickDouble, 0.5, 9.1, 1e9, 3.3, 77.7, 4.1, -1.2, 0.1)
PICK(const char *, pickName, "a", "bb", "c", "dd", "e", "ff", "g", 0)
PICK(int, pickOrKeep, 5000, 9, 100, 3, 770000, 41, 12, Old)
PICK(int, isMember, 1, 1, 1, 1, 1, 1, 1, 0)
