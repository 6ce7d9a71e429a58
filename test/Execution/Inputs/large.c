/* Checks the function that large-switch.py writes, on as many misses as hits. */

#include <stdint.h>

int32_t lookup(uint32_t key);

int main(void) {
  for (int32_t position = 0; position < 2 * CASES; ++position) {
    uint32_t product = position * 2654435761u;
    if (lookup(product ^ product >> 15) != (position < CASES ? position : -1))
      return 1;
  }
  return 0;
}
