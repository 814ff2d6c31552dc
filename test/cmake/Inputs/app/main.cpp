#include <cstdlib>

void work(double *Data);

int main(int Count, char **) {
  work(Count > 1 ? static_cast<double *>(std::malloc(8)) : nullptr);
}
