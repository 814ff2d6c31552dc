// SYCLECT_REQUIRE holds with and without the plugin, in C and C++, and survives
// what linkers and sanitizers do.
//
// DEFINE: %{flags} = -I%root/runtime/include -Wall -Wextra -Wpedantic -Werror %s
// DEFINE: %{check} = -o %t/a && strip %t/a && syclect inspect %t/a | FileCheck %s
// RUN: g++ %{flags} -O2 -flto -fdata-sections -Wl,--gc-sections %{check}
// RUN: gcc -x c -std=c11 -fsanitize=address %{flags} %{check}
// RUN: clang++ -fsanitize=address -O2 %{flags} %{check}
// RUN: %icpx %{flags} %{check}
// RUN: %outline %{flags} %{check}
// RUN: not %outline %{flags} -DWRONG -o %t/a 2>&1 | FileCheck %s --check-prefix=WRONG

#include <syclect/require.h>

#define MEMORY "memory>=8GiB"
// CHECK-DAG: Declares fp64,memory>=8GiB (declaration.cpp:[[#@LINE+1]])
SYCLECT_REQUIRE("fp64," MEMORY);

int main(void) {
  // CHECK-DAG: Declares name~Arc (declaration.cpp:[[#@LINE+1]])
  SYCLECT_REQUIRE("name~Arc");
#ifdef WRONG
  // WRONG: declaration.cpp:[[#@LINE+1]]:19: error: unknown requirement 'fp664'; did you mean 'fp64'? [syclect-require]
  SYCLECT_REQUIRE("fp664");
#endif
}
