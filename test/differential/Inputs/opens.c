// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Usage: opens HOW LIBRARY [HOW LIBRARY]...
/// Runs the main function of each library, opened as "plain", "deep" or
/// "apart".

#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

int main(int Count, char **Words) {
  for (int I = 1; I + 1 < Count; I += 2) {
    const char *How = Words[I], *Path = Words[I + 1];
    int Flags = RTLD_NOW | (strcmp(How, "deep") == 0 ? RTLD_DEEPBIND : 0);
    void *Library = strcmp(How, "apart") == 0
                        ? dlmopen(LM_ID_NEWLM, Path, Flags)
                        : dlopen(Path, Flags);
    if (!Library) {
      puts(dlerror());
      return 1;
    }
    ((int (*)(void))dlsym(Library, "main"))();
    // Another namespace has a libc of its own.
    ((int (*)(FILE *))dlsym(Library, "fflush"))(NULL);
  }
  return 0;
}
