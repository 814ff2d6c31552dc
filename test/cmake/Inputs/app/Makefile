CXXFLAGS += $(shell syclect flags --cflags --require 'atomic64, memory>=1GiB')
LDLIBS += $(shell syclect flags --libs)

app: main.o work.o
	$(CXX) $(CXXFLAGS) $(LDFLAGS) -Wl,--as-needed $^ $(LDLIBS) -o $@
