# needs: full
# errno's names agree with the numbers that choose an OSError subclass.
import errno
from errno import ENOENT, ETIMEDOUT
print(errno.EPERM, ENOENT, errno.EIO, errno.ENOSPC, ETIMEDOUT, errno.ECANCELED, errno.EWOULDBLOCK == errno.EAGAIN)
print(errno.errorcode[ENOENT], errno.errorcode[111], repr(OSError(ENOENT, "gone")), hasattr(errno, "ENO"))
