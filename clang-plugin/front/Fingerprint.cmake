# Writes to OUTPUT a source file that holds the hashes of FILES.

foreach(file IN LISTS FILES)
  file(SHA1 ${file} hash)
  string(APPEND hashes ${hash})
endforeach()
file(WRITE ${OUTPUT} "[[gnu::visibility(\"default\")]]
extern const char SyclectFingerprint[] = \"${hashes}\";
")
