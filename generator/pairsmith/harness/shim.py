"""Calls a compiled shim from Python, through the interface of runtime/shim/abi.h."""

import ctypes
from collections.abc import Iterator
from itertools import count, takewhile
from pathlib import Path


class _Bytes(ctypes.Structure):
    _fields_ = (("data", ctypes.c_char_p), ("len", ctypes.c_size_t))


_Give = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t)


class _Call(ctypes.Structure):
    _fields_ = (
        ("inputs", ctypes.POINTER(_Bytes)),
        ("input_count", ctypes.c_size_t),
        ("give", _Give),
        ("context", ctypes.c_void_p),
        ("placement", ctypes.c_uint),
        ("offered", ctypes.c_uint),
        ("error", ctypes.c_char_p),
    )


class Shim:
    """`dll` also has the library's public functions, under their prefixed names."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.dll = ctypes.CDLL(str(path))
        self.dll.shim_run.restype = self.dll.shim_force_backend.restype = ctypes.c_bool
        self.operations = list(self._names("shim_operation_name"))

    def backends(self) -> list[str]:
        """Those that this build and this CPU can run. Asking leaves the last of them in use."""
        return [name for name in self._names("shim_backend_name") if self.force_backend(name)]

    def force_backend(self, name: str) -> bool:
        return bool(self.dll.shim_force_backend(name.encode()))

    def run(self, operation: str, *inputs: bytes) -> list[bytes]:
        """All that the operation gives."""
        outputs: list[bytes] = []
        packed = (_Bytes * len(inputs))(*(_Bytes(value, len(value)) for value in inputs))
        call = _Call(packed, len(inputs), _Give(lambda _, data, size: outputs.append(ctypes.string_at(data, size))))
        if not self.dll.shim_run(operation.encode(), ctypes.byref(call)):
            raise KeyError(operation)
        if call.error:
            raise RuntimeError(f"{operation}: {call.error.decode()}")
        return outputs

    def text(self, function: str, *arguments: int) -> str:
        """Calls a function that returns a string; null gives the empty one."""
        call = self.dll[function]
        call.restype = ctypes.c_char_p
        return str((call(*map(ctypes.c_size_t, arguments)) or b"").decode())

    def _names(self, function: str) -> Iterator[str]:
        return takewhile(bool, (self.text(function, index) for index in count()))
