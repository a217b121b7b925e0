"""Starts the window or the command line."""

import multiprocessing
import sys
from pathlib import Path


def main() -> int:
    multiprocessing.freeze_support()
    # Installed, `engine` and `gui` lie beside this file and not in site-packages.
    sys.path.insert(0, str(Path(__file__).parent))
    from engine.cli.arguments import asks_for_command
    from engine.jobs.worker import use_one_thread

    use_one_thread()
    arguments = sys.argv[1:]
    if asks_for_command(arguments):
        from engine.cli.commands import run_command

        return run_command(arguments)
    from gui.launch import open_window

    return open_window(Path(arguments[0]) if arguments else None)


if __name__ == "__main__":
    sys.exit(main())
