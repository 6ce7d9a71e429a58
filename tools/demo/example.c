// The size of a pixel, by the four-character code of its format. The codes are
// far apart, so a compiler searches them with a tree of branches.

#define FOURCC(A, B, C, D) ((A) | (B) << 8 | (C) << 16 | (D) << 24)

unsigned bits_per_pixel(unsigned format) {
  switch (format) {
  case FOURCC('C', '8', ' ', ' '):
  case FOURCC('R', '8', ' ', ' '):
  case FOURCC('R', 'G', 'B', '8'):
  case FOURCC('B', 'G', 'R', '8'):
    return 8;
  case FOURCC('N', 'V', '1', '2'):
  case FOURCC('N', 'V', '2', '1'):
  case FOURCC('Y', 'U', '1', '2'):
  case FOURCC('Y', 'V', '1', '2'):
    return 12;
  case FOURCC('R', 'G', '1', '6'):
  case FOURCC('B', 'G', '1', '6'):
  case FOURCC('A', 'R', '1', '5'):
  case FOURCC('X', 'R', '1', '5'):
  case FOURCC('A', 'R', '1', '2'):
  case FOURCC('Y', 'U', 'Y', 'V'):
  case FOURCC('U', 'Y', 'V', 'Y'):
  case FOURCC('N', 'V', '1', '6'):
    return 16;
  case FOURCC('R', 'G', '2', '4'):
  case FOURCC('B', 'G', '2', '4'):
  case FOURCC('N', 'V', '2', '4'):
  case FOURCC('P', '0', '1', '0'):
    return 24;
  case FOURCC('A', 'R', '2', '4'):
  case FOURCC('X', 'R', '2', '4'):
  case FOURCC('A', 'B', '2', '4'):
  case FOURCC('X', 'B', '2', '4'):
  case FOURCC('A', 'R', '3', '0'):
  case FOURCC('X', 'R', '3', '0'):
  case FOURCC('A', 'Y', 'U', 'V'):
    return 32;
  case FOURCC('R', 'G', '4', '8'):
  case FOURCC('B', 'G', '4', '8'):
    return 48;
  case FOURCC('A', 'R', '4', '8'):
  case FOURCC('A', 'B', '4', '8'):
  case FOURCC('A', 'B', '4', 'H'):
    return 64;
  default:
    return 0;
  }
}
