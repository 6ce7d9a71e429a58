#pragma clang section text = ".boot"
