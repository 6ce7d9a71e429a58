// One switch that picks values and one that dispatches.

#include "keys.h"

int value(int key) {
  switch (key) { CASES(VALUE) }
  return -1;
}

int dispatch(int key) {
  switch (key) { CASES(CODE) }
  return -1;
}
