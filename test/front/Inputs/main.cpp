void halve(double *Value);

int main() {
  double Value = 2;
  halve(&Value);
  return Value == 1 ? 0 : 1;
}
