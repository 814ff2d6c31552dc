// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A host with a getenv of its own, which with PASS_ON asks the next one.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <string.h>
#include <unistd.h>

char *getenv(const char *Name) {
#ifdef PASS_ON
  return ((char *(*)(const char *))dlsym(RTLD_NEXT, "getenv"))(Name);
#else
  size_t Length = strlen(Name);
  for (char **Entry = environ; *Entry; ++Entry)
    if (strncmp(*Entry, Name, Length) == 0 && (*Entry)[Length] == '=')
      return *Entry + Length + 1;
  return NULL;
#endif
}

int main(void) {
  ((void (*)(void))dlsym(dlopen("libquery.so", RTLD_NOW), "query"))();
}
