# The note that Syclect 0.1.0 wrote for sample.cpp. Objects outlive the plugin
# that built them, so do not write it anew.
#
#     #include <sycl/sycl.hpp>
#     int main() {
#       sycl::queue Q(sycl::gpu_selector_v);
#       double *Data = sycl::malloc_shared<double>(64, Q);
#       Q.get_device().get_info<sycl::ext::intel::info::device::free_memory>();
#       if (Q.get_device().has(sycl::aspect::fp16))
#         Q.single_task<class Half>([=] { sycl::half(1); });
#       Q.parallel_for<class Scale>(sycl::nd_range<1>(64, 32), [=](auto Item) {
#         Data[Item.get_global_id(0)] *= 3;
#       });
#     }

	.section .note.syclect,"a",@note
	.p2align 2
	.byte 8,0,0,0,3,1,0,0,1,0,0,0,83,121,99,108
	.byte 101,99,116,0,1,1,10,115,97,109,112,108,101,46,99,112
	.byte 112,2,1,0,5,1,8,1,4,72,97,108,102,1,16,95
	.byte 90,84,83,90,52,109,97,105,110,69,52,72,97,108,102,1
	.byte 4,102,112,49,54,3,13,1,2,0,7,1,6,3,0,1
	.byte 0,7,0,0,1,5,83,99,97,108,101,1,17,95,90,84
	.byte 83,90,52,109,97,105,110,69,53,83,99,97,108,101,1,4
	.byte 102,112,54,52,1,10,119,111,114,107,95,103,114,111,117,112
	.byte 3,21,4,5,0,8,2,6,6,0,1,0,9,0,7,7
	.byte 32,1,0,8,1,32,0,1,22,117,115,109,95,115,104,97
	.byte 114,101,100,95,97,108,108,111,99,97,116,105,111,110,115,4
	.byte 6,8,0,1,0,4,0,1,21,101,120,116,95,105,110,116
	.byte 101,108,95,102,114,101,101,95,109,101,109,111,114,121,4,6
	.byte 9,0,1,0,5,0,7,10,1,229,189,213,215,183,185,162
	.byte 239,73,8,1,3,9,46,1,1,0,14,0,0,14,10,0
	.byte 2,15,1,1,13,0,1,10,0,2,15,1,1,2,0,5
	.byte 14,0,1,12,0,2,15,1,1,0,0,1,12,1,2,15
	.byte 1,1,7,1,1,0,0,0
