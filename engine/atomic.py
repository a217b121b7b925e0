"""Writing a file whole or not at all."""

import os
import secrets
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from engine.notes import FourfoldError


@contextmanager
def written_whole(path: Path, private: bool = False) -> Iterator[Path]:
    """Gives an empty file beside `path` to write to, which takes its place only if the block succeeds.

    A file that is replaced keeps its permissions. A `private` one can be read by its owner alone.
    """
    target = path.resolve()
    mark = f".{zlib.crc32(os.fsencode(target.name)):08x}"
    temporary = target.with_name(f"{mark}-{secrets.token_hex(4)}.part{target.suffix}")
    try:
        temporary.touch(0o600 if private else 0o666, exist_ok=False)
        if target.is_file() and not private:
            shutil.copymode(target, temporary)
        yield temporary
        with temporary.open("r+b") as written:
            os.fsync(written.fileno())
        temporary.replace(target)
        # An earlier write that was killed leaves its part behind, with patients' data in it.
        for leftover in target.parent.glob(f"{mark}-*.part*"):
            with suppress(OSError):
                leftover.unlink()
    except OSError as error:
        raise FourfoldError(f"{path.name} could not be written: {_reason(error, target.parent)}") from error
    finally:
        with suppress(OSError):
            temporary.unlink()


def _reason(error: OSError, folder: Path) -> str:
    if isinstance(error, FileNotFoundError) and not folder.is_dir():
        return "its folder does not exist."
    if isinstance(error, PermissionError):
        return "it is open in another program, or you may not write to its folder."
    return f"{(error.strerror or str(error)).lower()}."
