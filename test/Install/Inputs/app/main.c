#include <PerfectSwitch/Control.h>
#include <stdio.h>

unsigned bits_per_pixel(unsigned format);

int main(void) {
  // Volatile, so that LTO cannot fold the lookups away.
  static const char *volatile codes[] = {"NV12", "XR24", "AB4H", "XR25"};
  for (int i = 0; i != 4; ++i) {
    const char *c = codes[i];
    printf("%s=%u ", c,
           bits_per_pixel(c[0] | c[1] << 8 | c[2] << 16 | c[3] << 24));
  }
  return puts("") < 0;
}
