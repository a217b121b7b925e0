"""Sends objects between processes without copying their arrays or holding the GIL for long."""

import io
import pickle
from functools import cache, cached_property
from multiprocessing.connection import Connection
from typing import Any

_CHUNK = 1 << 18
_SMALL = 1 << 16


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        """Copies the fields of an object whose cached properties another thread may be filling in."""
        kind: type = type(value)
        if _caches(kind):
            return object.__new__, (kind,), dict(vars(value))
        return NotImplemented


class _Frames(io.BytesIO):
    def read(self, size: int | None = -1, /) -> bytes:
        """Unpickling keeps the GIL until it calls Python code, as it does here for each frame of 64 kB."""
        return super().read(size)


@cache
def _caches(kind: type) -> bool:
    return any(isinstance(each, cached_property) for base in kind.__mro__ for each in vars(base).values())


def send(connection: Connection, message: object) -> None:
    large: list[memoryview] = []

    def is_small(buffer: pickle.PickleBuffer) -> bool:
        view = buffer.raw()
        if view.nbytes >= _SMALL:
            large.append(view)
        return view.nbytes < _SMALL

    body = io.BytesIO()
    _Pickler(body, protocol=5, buffer_callback=is_small).dump(message)
    large.append(body.getbuffer())
    connection.send([view.nbytes for view in large])
    for view in large:
        for start in range(0, view.nbytes, _CHUNK):
            connection.send_bytes(view[start : start + _CHUNK])


def receive(connection: Connection) -> Any:
    # Imported late, so that a worker can limit BLAS's threads before NumPy loads.
    import numpy as np

    buffers = [np.empty(size, np.uint8).data for size in connection.recv()]
    for buffer in buffers:
        for start in range(0, buffer.nbytes, _CHUNK):
            connection.recv_bytes_into(buffer, start)
    return pickle.load(_Frames(buffers.pop()), buffers=buffers)
