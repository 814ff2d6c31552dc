// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The "syclect" that pip puts on PATH. The command itself must lie beside the
/// libraries, in the package's folder, and a wheel can hold no link to it. A
/// launcher in Python would take longer than most commands do.

#include <errno.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define METADATA "/syclect-" SYCLECT_VERSION ".dist-info"

/// Where installers put packages, seen from the folder of the scripts: in an
/// environment or for --user, for --home, for --target, and in uv's cache. The
/// version tells ours from the package of another Python with the same prefix.
static const char *const Places[] = {"/../lib*/py*/*-packages" METADATA,
                                     "/../lib/python" METADATA, "/.." METADATA,
                                     "/../.." METADATA};

/// Writes the folder of this program as a pattern that matches only itself.
static void quoteOwnFolder(char Pattern[static 2 * PATH_MAX]) {
  char Own[PATH_MAX] = "";
  const char *End = readlink("/proc/self/exe", Own, sizeof Own - 1) > 0
                        ? strrchr(Own, '/')
                        : Own;
  for (const char *Letter = Own; Letter < End; ++Letter) {
    if (strchr("\\*?[", *Letter))
      *Pattern++ = '\\';
    *Pattern++ = *Letter;
  }
  *Pattern = '\0';
}

int main(int Count, char **Arguments) {
  (void)Count;
  char Folder[2 * PATH_MAX], Path[3 * PATH_MAX];
  quoteOwnFolder(Folder);
  for (size_t I = 0; I < sizeof Places / sizeof *Places; ++I) {
    glob_t Found;
    snprintf(Path, sizeof Path, "%s%s", Folder, Places[I]);
    if (glob(Path, 0, NULL, &Found) != 0)
      continue;
    snprintf(Path, sizeof Path, "%s/../syclect/bin/syclect", Found.gl_pathv[0]);
    execv(Path, Arguments);
    fprintf(stderr, "syclect: cannot start %s: %s\n", Path, strerror(errno));
    return 127;
  }
  fputs("syclect: cannot find the Python package syclect " SYCLECT_VERSION
        " near this command; use 'python -m syclect'\n",
        stderr);
  return 127;
}
