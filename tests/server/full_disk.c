/* Preloaded into a server: while the file named by DISK_IS_FULL exists, no file can grow. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* SQLite writes through this call alone. */
ssize_t pwrite64(int file, const void *bytes, size_t count, off64_t offset) {
  ssize_t (*real)(int, const void *, size_t, off64_t) = dlsym(RTLD_NEXT, "pwrite64");
  struct stat status;
  if (access(getenv("DISK_IS_FULL"), F_OK) == 0 && fstat(file, &status) == 0 &&
      offset + (off64_t)count > status.st_size) {
    errno = ENOSPC;
    return -1;
  }
  return real(file, bytes, count, offset);
}
