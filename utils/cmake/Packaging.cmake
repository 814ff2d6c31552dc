# Installation, the CMake package and the archives.
