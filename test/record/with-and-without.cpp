// A program that adapts through a descriptor gets one verdict, whether the
// plugin's record tells of it or only the program's imports do.
//
// RUN: show() { clang++ $1.o $2 -L%bed/lib -lsycl -Wl,--allow-shlib-undefined \
// RUN:   -o $1 && syclect inspect --json $1 | tr -d ' \n"' \
// RUN:   | grep -o 'adapts_to:[^]]*]'; }
// RUN: cd %t && both() { %record %s -DQUERY="$1" -o with.o && \
// RUN:   objcopy --remove-section .note.syclect with.o without.o && \
// RUN:   test "$(show with) $(show without)" = "adapts_to:[$2] adapts_to:[$2]"; }
//
// RUN: both 'ASK(native_vector_width_double) != 0' fp64
// RUN: both 'keep(ASK(preferred_vector_width_double)) > 1 && ASK(atomic64) && \
// RUN:   ASK(native_vector_width_half)' atomic64,fp16,fp64
// RUN: both 'ASK(double_fp_config).size() && ASK(usm_shared_allocations) && \
// RUN:   ASK(sub_group_sizes).back() < ASK(local_mem_size) && \
// RUN:   ASK(max_work_item_sizes<3>)[2] > 64' \
// RUN:   fp64,local_memory,sub_group,usm_shared_allocations,work_group
// RUN: both 'ASK(native_vector_width_float) > ASK(max_compute_units)' ''
//
// Only the record can show that a width is a mere factor of a size.
// RUN: %record %s -DQUERY='2 * ASK(native_vector_width_double) > 8' -o with.o
// RUN: test "$(show with)" = "adapts_to:[]"
//
// A library without a record that reads a width, shared or not, tests nothing.
// RUN: %bed/bin/icpx -I%bed/include -c -fPIC -w %s -Dmain=print -Dkeep=other \
// RUN:   -DQUERY='ASK(native_vector_width_double)' -o library.o
// RUN: clang++ -shared library.o -L%bed/lib -lsycl -o library.so
// RUN: for library in library.o ./library.so; do test "$(show with $library)" = "adapts_to:[]"; done

#include <sycl/sycl.hpp>

#define ASK(Name) Device.get_info<sycl::info::device::Name>()

unsigned keep(unsigned Answer) { return Answer; }

int main() {
  sycl::device Device;
  if (QUERY)
    sycl::queue(Device).prefetch(nullptr, 0);
}
