// Declares as much of libsycl as it takes to import the same symbols as DPC++'s
// headers do, which are slow to compile.
namespace std {
template <class> class function;
}
namespace sycl {
inline namespace _V1 {
enum class aspect { gpu = 2, fp64 = 6 };
struct device {
  bool has(aspect) const;
};
int default_selector_v(const device &);
namespace detail {
void select_device(const std::function<int(const device &)> &);
}
} // namespace _V1
} // namespace sycl
using namespace sycl;

device Device;
volatile aspect Unknown;
const std::function<int(const device &)> *Selector;
bool (device::*Member)(aspect) const;

int main() { return (USE), 0; }
