/* Compares that the pass can see only under LTO. */

#define DEFINE_FAR_COMPARES
#include "prelude.h"
