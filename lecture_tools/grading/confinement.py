"""Let a process read Python, write its scratch folder, and reach nothing else."""

import contextlib
import ctypes
import errno
import json
import os
import site
import sys
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from lecture_helpers import bundle

if TYPE_CHECKING:
    from pyseccomp import SyscallFilter

# "user" is for a container that has no Landlock, where root can become an ordinary user.
Mode = Literal["system", "user", "none"]
NOBODY = 65534

_SYSTEM = """/lib /lib64 /bin /usr/lib /usr/lib64 /usr/bin /usr/share /usr/local/lib /etc/fonts
/etc/ld.so.cache /etc/localtime /etc/mime.types /dev/urandom /proc/cpuinfo /sys/devices/system/cpu
/System/Library /Library/Fonts /private/var/db/timezone /opt/homebrew/Cellar /usr/local/Cellar"""
# Landlock guards the files that these calls name. None of them can name a process or an address.
_CALLS = """access arch_prctl brk chdir clock_getres clock_gettime clock_nanosleep clone clone3
close close_range copy_file_range dup dup2 dup3 epoll_create1 epoll_ctl epoll_pwait epoll_wait
eventfd2 execve exit exit_group faccessat faccessat2 fadvise64 fchdir fdatasync fork fstat fsync
ftruncate futex get_mempolicy getcpu getcwd getdents64 getegid geteuid getgid getgroups getpgrp
getpid getppid getrandom getrlimit getrusage getsockname getsockopt gettid gettimeofday getuid
link linkat lseek lstat madvise mbind mkdir mkdirat mmap mprotect mremap msync munmap nanosleep
newfstatat open openat pause pipe pipe2 poll ppoll pread64 pselect6 pwrite64 read readlink
readlinkat readv recvfrom rename renameat renameat2 restart_syscall rmdir rseq rt_sigaction
rt_sigprocmask rt_sigreturn sched_getaffinity sched_yield select sendfile set_robust_list
set_tid_address setitimer alarm sigaltstack socketpair stat statfs statx symlink symlinkat
sysinfo time times umask uname unlink unlinkat vfork wait4 waitid write writev"""
# Landlock does not guard these. They succeed and do nothing, so that `shutil.copy` still works,
# and so that no process leaves the group that is killed at the end.
_IGNORED = "chmod fchmod fchmodat utimensat setsid"
_FCNTL = (0, 1, 2, 3, 4, 1030)  # to copy a descriptor or set its flags, but not its owner
_IOCTL = (0x5401, 0x5421, 0x5450, 0x5451)  # is it a terminal; don't block; close on exec


@cache
def readable() -> list[Path]:
    """Python, its libraries and the bundled data. Not the checkout around an editable install."""
    inside = ("lib", "lib64", "bin", "share", "pyvenv.cfg", "Python", "Resources")
    paths = [Path(prefix, name) for prefix in {sys.prefix, sys.base_prefix} for name in inside]
    paths += map(Path, [*site.getsitepackages(), site.getusersitepackages(), *_SYSTEM.split()])
    paths += [Path(bundle.__file__).parent, bundle.DATA]
    return sorted({path.resolve() for path in paths if path.exists()})


def confine(mode: Mode, scratch: Path) -> None:
    """Confine this process for good. Raises an error if the system cannot."""
    if mode == "none":
        return
    if sys.platform == "darwin":
        _seatbelt(scratch.resolve())
    elif sys.platform != "linux":
        raise OSError("this system has no confinement that we can use")
    elif mode == "user":
        for path in (scratch, *scratch.rglob("*")):
            os.chown(path, NOBODY, NOBODY)
        os.setgroups([])
        os.setgid(NOBODY)
        os.setuid(NOBODY)
    else:
        from pyseccomp import ALLOW, EQ, Arg

        calls = system_calls()  # finding libseccomp runs programs, which Landlock would stop
        for name in ("kill", "tgkill"):
            calls.add_rule(ALLOW, name, Arg(0, EQ, os.getpid()))
        _landlock(scratch)
        calls.load()


def _landlock(scratch: Path) -> None:
    from py_landlock import AccessFs, Landlock

    rules, run = Landlock(strict=False), AccessFs.READ_FILE | AccessFs.EXECUTE
    if rules.abi_version < 3:
        raise OSError("this kernel's Landlock would let a file be emptied")
    for path in readable():
        rules.add_path_rule(path, access=run | AccessFs.READ_DIR if path.is_dir() else run)
    rules.add_path_rule(os.devnull, access=AccessFs.READ_FILE | AccessFs.WRITE_FILE)
    rules.allow_read_write(scratch).add_path_rule(scratch, access=AccessFs.REFER).apply()


@cache
def system_calls() -> "SyscallFilter":
    """Landlock leaves UDP, local sockets and more alone, so any call not listed here fails."""
    from pyseccomp import ALLOW, EQ, ERRNO, Arg, SyscallFilter

    calls = SyscallFilter(ERRNO(errno.EPERM))
    for names, action in ((_CALLS, ALLOW), (_IGNORED, ERRNO(0))):
        for name in names.split():
            with contextlib.suppress(OSError):  # not every processor has every call
                calls.add_rule(action, name)
    for name, commands in (("fcntl", _FCNTL), ("ioctl", _IOCTL)):
        for command in commands:
            calls.add_rule(ALLOW, name, Arg(1, EQ, command))
    calls.add_rule(ALLOW, "sendto", Arg(4, EQ, 0))  # with no address
    for name in ("kill", "prlimit64"):
        calls.add_rule(ALLOW, name, Arg(0, EQ, 0))  # 0 is this process, or its own group
    return calls


def _seatbelt(scratch: Path) -> None:
    def below(*paths: Path) -> str:
        return " ".join(f"(subpath {json.dumps(str(p), ensure_ascii=False)})" for p in paths)

    profile = f"""(version 1) (deny default)
        (allow process-fork process-exec sysctl-read file-read-metadata)
        (allow signal (target same-sandbox))
        (allow file-read* file-map-executable (literal "/") {below(*readable())})
        (allow file-read* file-write* (literal "/dev/null") {below(scratch)})"""
    error = ctypes.c_char_p()
    if ctypes.CDLL(None).sandbox_init(profile.encode(), ctypes.c_uint64(0), ctypes.byref(error)):
        raise OSError(f"Seatbelt refused: {(error.value or b'').decode()}")
