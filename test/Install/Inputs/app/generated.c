#include "port_index.h"
#include <stdio.h>

int main(void) {
  printf("443 is at %d, 444 at %d\n", port_index(443), port_index(444));
  return 0;
}
