"""The `mansuba` command: the same program that `cargo install` builds."""

import signal
import sys

from mansuba._native import run_command


def main() -> int:
    # Python's own handler would hold Ctrl-C back until the command has ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(["mansuba", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
