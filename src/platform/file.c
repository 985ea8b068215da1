#include "platform/file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <windows.h>

enum { PATH_UNITS = 4096 };

int platform_file_mode(const char *path, unsigned *mode) {
    wchar_t wide[PATH_UNITS];
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, PATH_UNITS)) return ENAMETOOLONG;
    /* Opening the file gives the cause of a failure, and _wstat refuses a folder's last slash. */
    const DWORD attributes = GetFileAttributesW(wide);
    const int is_folder =
        attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY);
    *mode = is_folder ? S_IFDIR : S_IFREG;
    return 0;
}

int platform_file_open(const char *path, int *descriptor) {
    wchar_t wide[PATH_UNITS];
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, PATH_UNITS)) return ENAMETOOLONG;
    *descriptor = _wopen(wide, _O_RDONLY | _O_BINARY | _O_NOINHERIT);
    return *descriptor < 0 ? errno : 0;
}

#else

int platform_file_mode(const char *path, unsigned *mode) {
    struct stat status;
    if (stat(path, &status) != 0) return errno;
    *mode = status.st_mode;
    return 0;
}

int platform_file_open(const char *path, int *descriptor) {
    *descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
    return *descriptor < 0 ? errno : 0;
}

#endif
