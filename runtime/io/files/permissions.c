#include "io/files/permissions.h"

#include "base/memory.h"
#include <errno.h>
#include <limits.h>
#include <sys/xattr.h>
#include <unistd.h>

static bool copy_access_list(int descriptor, const char *old_path) {
    static const char attribute[] = "system.posix_acl_access";
    char *list = mc_reallocate(NULL, XATTR_SIZE_MAX);
    ssize_t size = getxattr(old_path, attribute, list, XATTR_SIZE_MAX);
    bool copied = size <= 0 || fsetxattr(descriptor, attribute, list, (size_t)size, 0) == 0;
    if (size <= 0)
        fremovexattr(descriptor, attribute);
    mc_free(list);
    return copied;
}

/* Only root may give a file away. A group that cannot be kept gets no more than others. */
bool mc_keep_permissions(int descriptor, const char *old_path, const struct stat *old) {
    bool keeps_group =
        fchown(descriptor, old->st_uid, old->st_gid) == 0 || fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
    mode_t mode = old->st_mode & 0777;
    if (!keeps_group)
        mode &= 0707 | (mode & 07) << 3;
    return copy_access_list(descriptor, old_path) &&
           (fchmod(descriptor, mode) == 0 || errno == EPERM || errno == ENOTSUP);
}
