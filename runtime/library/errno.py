"""The error numbers of OSError, which are Linux's on every board. A name takes RAM only once it is used."""

# In order from 1, each between spaces. A dash stands for one that means nothing on a microcontroller.
_NAMES = (
    " EPERM ENOENT ESRCH EINTR EIO ENXIO E2BIG ENOEXEC EBADF ECHILD EAGAIN ENOMEM EACCES EFAULT ENOTBLK "
    "EBUSY EEXIST EXDEV ENODEV ENOTDIR EISDIR EINVAL ENFILE EMFILE ENOTTY ETXTBSY EFBIG ENOSPC ESPIPE "
    "EROFS EMLINK EPIPE EDOM ERANGE EDEADLK ENAMETOOLONG ENOLCK ENOSYS ENOTEMPTY ELOOP - - - - - - - - - "
    "- - - - - - - - - - - ENODATA ETIME - - - - - - - - EPROTO - - EBADMSG EOVERFLOW - - - - - - - - "
    "EILSEQ - - - ENOTSOCK EDESTADDRREQ EMSGSIZE EPROTOTYPE ENOPROTOOPT EPROTONOSUPPORT ESOCKTNOSUPPORT "
    "ENOTSUP EPFNOSUPPORT EAFNOSUPPORT EADDRINUSE EADDRNOTAVAIL ENETDOWN ENETUNREACH ENETRESET "
    "ECONNABORTED ECONNRESET ENOBUFS EISCONN ENOTCONN ESHUTDOWN ETOOMANYREFS ETIMEDOUT ECONNREFUSED "
    "EHOSTDOWN EHOSTUNREACH EALREADY EINPROGRESS ESTALE - - - - - - - - ECANCELED "
)
EWOULDBLOCK = 11
EOPNOTSUPP = 95


def __getattr__(name: str) -> object:
    value: object
    if name in ("errorcode", "__all__"):
        codes = {number: word for number, word in enumerate(_NAMES.split(), 1) if word != "-"}
        value = codes if name == "errorcode" else [*codes.values(), "EWOULDBLOCK", "EOPNOTSUPP", "errorcode"]
    elif name.isalnum() and f" {name} " in _NAMES:
        value = _NAMES.count(" ", 0, _NAMES.index(f" {name} ")) + 1
    else:
        raise AttributeError(f"module 'errno' has no attribute {name!r}")
    globals()[name] = value
    return value
