CFLAGS = -O2 -Rpass=perfect-switch $(LTO) $(shell pkg-config --cflags $(PACKAGE))
LDLIBS = $(shell pkg-config --libs $(PACKAGE))

app: main.o example.o
	$(CC) $(CFLAGS) $^ $(LDLIBS) -o $@

library: library.cpp
	$(CXX) -std=c++17 $< $(shell pkg-config --cflags --libs perfect-hash) -o $@
