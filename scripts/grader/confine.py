"""Gives up most rights, and then becomes a command: confine.py SETTINGS COMMAND...

Landlock limits the files that can be opened. It doesn't cover sockets other than TCP, a file's mode and times, or
new processes, so a seccomp filter refuses those. Both are asked of Linux directly, so that a teacher installs nothing.
"""

from __future__ import annotations

import ctypes
import errno
import json
import os
import resource
import signal
import struct
import sys

LIBC = ctypes.CDLL(None, use_errno=True)

# From linux/landlock.h.
CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
ASK_THE_VERSION = PATH_BENEATH = 1
EXECUTE, WRITE_FILE, READ_FILE, READ_DIR, REMOVE_DIR, REMOVE_FILE = (1 << bit for bit in range(6))
MAKE_DIR, MAKE_REG, REFER, TRUNCATE = 1 << 7, 1 << 8, 1 << 13, 1 << 14
EVERY_ACCESS = (1 << 15) - 1
ACCESS_TO_A_FILE = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE
READING = EXECUTE | READ_FILE | READ_DIR
WRITING = READING | WRITE_FILE | REMOVE_DIR | REMOVE_FILE | MAKE_DIR | MAKE_REG | REFER | TRUNCATE
SCOPE_SIGNAL = 2
# The versions of Linux 6.2 and 6.12.
VERSION_WITH_TRUNCATE, VERSION_WITH_SCOPES = 3, 6

# From linux/prctl.h, linux/sched.h and linux/personality.h.
SET_PDEATHSIG, SET_SECCOMP, SET_NO_NEW_PRIVS = 1, 22, 38
CLONE_THREAD = 0x10000
ADDR_NO_RANDOMIZE = 0x40000

# From linux/audit.h, linux/filter.h and linux/seccomp.h.
ARCHITECTURES = {"x86_64": 0xC000003E, "aarch64": 0xC00000B7}
LOAD, IF_EQUAL, IF_AT_LEAST, IF_ANY_BIT, RETURN = 0x20, 0x15, 0x35, 0x45, 0x06
CALL_AT, ARCHITECTURE_AT, FIRST_ARGUMENT_AT = 0, 4, 16
ALLOW, FAIL = 0x7FFF0000, 0x50000
MODE_FILTER = 2

# The numbers of system calls, on each of those architectures.
REFUSED_CALLS = {
    "socket": ([41], [198]),
    "kill": ([62], [129]),
    "chmod": ([90, 91, 268], [52, 53]),
    "chown": ([92, 93, 94, 260], [54, 55]),
    "utime": ([132, 235, 261, 280], [88]),
    "setxattr and removexattr": ([188, 189, 190, 197, 198, 199], [5, 6, 7, 14, 15, 16]),
}
FORK: tuple[list[int], list[int]] = ([57, 58], [])
CLONE = (56, 220)
# From here on, calls such as io_uring and clone3 could go round the others. Libraries do without them.
FIRST_NEW_CALL = 424

MOST_FILE_BYTES = 512 << 20
STACK_BYTES = 128 << 20


def checked(function: str, *arguments: int | bytes | None) -> int:
    words = (ctypes.c_long(each) if isinstance(each, int) else each for each in arguments)
    result: int = getattr(LIBC, function)(*words)
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def limit_files(readable: list[str], writable: list[str]) -> None:
    version = LIBC.syscall(
        ctypes.c_long(CREATE_RULESET), None, ctypes.c_long(0), ctypes.c_long(ASK_THE_VERSION)
    )
    if version < VERSION_WITH_TRUNCATE:
        raise OSError("it needs Linux 6.2 or later, with Landlock turned on")
    attributes = struct.pack("QQQ", EVERY_ACCESS, 0, SCOPE_SIGNAL if version >= VERSION_WITH_SCOPES else 0)
    ruleset = checked("syscall", CREATE_RULESET, attributes, len(attributes), 0)
    for paths, access in ((readable, READING), (writable, WRITING)):
        for path in filter(os.path.exists, paths):
            allowed = access if os.path.isdir(path) else access & ACCESS_TO_A_FILE
            rule = struct.pack("=Qi", allowed, os.open(path, os.O_PATH))
            checked("syscall", ADD_RULE, ruleset, PATH_BENEATH, rule, 0)
    checked("syscall", RESTRICT_SELF, ruleset, 0)


def limit_calls(may_start_processes: bool) -> None:
    machine = os.uname().machine
    if machine not in ARCHITECTURES:
        raise OSError(f"it needs an x86-64 or arm64 processor, and this is {machine}")
    column = list(ARCHITECTURES).index(machine)
    refuse, allow = (RETURN, 0, 0, FAIL | errno.EPERM), (RETURN, 0, 0, ALLOW)
    # An instruction is its operation, how many to skip if true and if false, and its operand.
    program = [(LOAD, 0, 0, ARCHITECTURE_AT), (IF_EQUAL, 1, 0, ARCHITECTURES[machine]), refuse]
    program += [
        (LOAD, 0, 0, CALL_AT),
        (IF_AT_LEAST, 0, 1, FIRST_NEW_CALL),
        (RETURN, 0, 0, FAIL | errno.ENOSYS),
    ]
    refused = [number for numbers in REFUSED_CALLS.values() for number in numbers[column]]
    for number in refused if may_start_processes else [*refused, *FORK[column]]:
        program += [(IF_EQUAL, 0, 1, number), refuse]
    if not may_start_processes:
        program += [(IF_EQUAL, 0, 3, CLONE[column]), (LOAD, 0, 0, FIRST_ARGUMENT_AT)]
        program += [(IF_ANY_BIT, 1, 0, CLONE_THREAD), refuse]
    program.append(allow)
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *each) for each in program))
    checked("prctl", SET_SECCOMP, MODE_FILTER, struct.pack("HP", len(program), ctypes.addressof(code)), 0, 0)


def set_limit(kind: int, value: int) -> None:
    _, most = resource.getrlimit(kind)
    resource.setrlimit(kind, (value if most == resource.RLIM_INFINITY else min(value, most),) * 2)


def main() -> None:
    settings, command = json.loads(sys.argv[1]), sys.argv[2:]
    # Even if the grader is killed outright.
    checked("prctl", SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
    if os.getppid() != settings["grader_pid"]:
        sys.exit("The grader has already ended, so no signal would come.")
    # So that what depends on addresses comes out the same each time. Some containers refuse it.
    LIBC.personality(ADDR_NO_RANDOMIZE)
    for name, value in {
        "CORE": 0,
        "FSIZE": MOST_FILE_BYTES,
        "STACK": STACK_BYTES,
        **settings["limits"],
    }.items():
        set_limit(getattr(resource, f"RLIMIT_{name}"), value)
    if settings["is_confined"]:
        checked("prctl", SET_NO_NEW_PRIVS, 1, 0, 0, 0)
        limit_files(settings["readable"], settings["writable"])
        limit_calls(settings["may_start_processes"])
    os.execv(command[0], command)


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(str(error))
