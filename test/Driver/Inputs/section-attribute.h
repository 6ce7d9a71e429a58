__attribute__((section(".boot"))) int value(int), dispatch(int);
