//! Darwin's error numbers.

pub type Errno = i32;

pub const EPERM: Errno = 1;
pub const ENOENT: Errno = 2;
pub const ESRCH: Errno = 3;
pub const EIO: Errno = 5;
pub const EBADF: Errno = 9;
pub const EDEADLK: Errno = 11;
pub const ENOMEM: Errno = 12;
pub const EACCES: Errno = 13;
pub const EFAULT: Errno = 14;
pub const EBUSY: Errno = 16;
pub const EEXIST: Errno = 17;
pub const EXDEV: Errno = 18;
pub const ENOTDIR: Errno = 20;
pub const EISDIR: Errno = 21;
pub const EINVAL: Errno = 22;
pub const EMFILE: Errno = 24;
pub const ENOTTY: Errno = 25;
pub const EFBIG: Errno = 27;
pub const ENOSPC: Errno = 28;
pub const ESPIPE: Errno = 29;
pub const EROFS: Errno = 30;
pub const EPIPE: Errno = 32;
pub const ERANGE: Errno = 34;
pub const EAGAIN: Errno = 35;
pub const ENOTSOCK: Errno = 38;
pub const ENOTSUP: Errno = 45;
pub const ENETDOWN: Errno = 50;
pub const ETIMEDOUT: Errno = 60;
pub const ELOOP: Errno = 62;
pub const ENAMETOOLONG: Errno = 63;
pub const ENOTEMPTY: Errno = 66;
pub const EOVERFLOW: Errno = 84;
pub const EILSEQ: Errno = 92;
pub const ENOATTR: Errno = 93;
