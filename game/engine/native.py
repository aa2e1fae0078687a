"""All of the glue to Numba: decorators, records, tables and processor instructions."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol, TypeVar, cast, get_type_hints

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic

F = TypeVar("F", bound=Callable[..., object])
T = TypeVar("T")


class Ints(Protocol):
    """An array of integers, as compiled code uses it."""

    def __getitem__(self, index: int | tuple[int, ...]) -> int: ...
    def __setitem__(self, index: int | tuple[int, ...], value: int) -> None: ...


def compiled(function: F) -> F:
    """Compile a function that only compiled code calls. A call from Python would crash."""
    options: dict[str, Any] = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(F, numba.njit(error_model="numpy", **options)(function))


def entry(function: F) -> F:
    """Compile a function that Python calls. It is cached, with all that it calls."""
    return cast(F, numba.njit(cache=True, nogil=True, error_model="numpy")(function))


def is_cached(function: Any) -> bool:
    return any(Path(function.stats.cache_path).glob(f"*.{function.__name__}-*.nbc"))


def compile_for(function: Any, *arguments: object) -> None:
    """Compile an entry point for arguments like these, without running it."""
    function.compile(tuple(map(numba.typeof, arguments)))


def _record_type(layout: type) -> np.dtype[Any]:
    """A field is `int`, or `Annotated[Ints, shape]` with an optional item type."""
    fields: list[Any] = []
    for name, hint in get_type_hints(layout, include_extras=True).items():
        shape, *item = getattr(hint, "__metadata__", [()])
        fields.append((name, item[0] if item else "i8", shape))
    return np.dtype(fields, align=True)


def new_memory(size: int) -> np.ndarray[Any, Any]:
    """Zeroed bytes that begin on a cache line."""
    memory = np.zeros(size + 64, np.uint8)
    return memory[-memory.ctypes.data % 64 :][:size]


def new_record(layout: type[T]) -> T:
    """A zeroed NumPy record with the fields that a class annotates.

    A record reaches compiled code as one pointer, which makes the search five times as fast as
    separate arrays do.
    """
    kind = _record_type(layout)
    return cast(T, new_memory(kind.itemsize).view(kind).view(np.recarray)[0])


def memory_of(record: object) -> np.ndarray[Any, Any]:
    """The array of one item that holds a record."""
    return np.asarray(cast(np.record, record).base)


def record_at(layout: type[T]) -> Callable[[int], T]:
    """Lets compiled code follow an address, which is how threads share a record."""
    kind = numba.from_dtype(_record_type(layout))

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.inttoptr(args[0], context.get_value_type(kind))

    def typing(_context: Any, address: Any) -> Any:
        return kind(numba.int64), emit

    return cast(Callable[[int], T], intrinsic(typing))


def array(field: Ints) -> np.ndarray[Any, Any]:
    """A record's field as the NumPy array that it is, for Python code."""
    return cast(np.ndarray[Any, Any], field)


def table(values: object, item: str = "i8") -> Ints:
    """A constant array. Bitboards may be given unsigned, and are stored signed."""
    wrapped = (np.array(values, dtype=object) + 2**63) % 2**64 - 2**63
    return cast(Ints, np.ascontiguousarray(wrapped, dtype=item))


def random_keys(*shape: int, seed: int) -> Ints:
    """Zobrist keys. NumPy keeps a bit generator's raw stream the same in every version."""
    return cast(Ints, np.random.PCG64(seed).random_raw(shape).view(np.int64))


int16 = cast(Callable[[int], int], np.int16)
int32 = cast(Callable[[int], int], np.int32)


def _unary(emit: Callable[..., Any]) -> Callable[[int], int]:
    def typing(_context: Any, value: Any) -> Any:
        return numba.int64(numba.int64), lambda _, builder, __, args: emit(builder, *args)

    return cast(Callable[[int], int], intrinsic(typing))


def _binary(emit: Callable[..., Any]) -> Callable[[int, int], int]:
    def typing(_context: Any, left: Any, right: Any) -> Any:
        signature = numba.int64(numba.int64, numba.int64)
        return signature, lambda _, builder, __, args: emit(builder, *args)

    return cast(Callable[[int, int], int], intrinsic(typing))


lowest_bit = _unary(lambda ops, bits: ops.cttz(bits, ir.IntType(1)(0)))
count_bits = _unary(lambda ops, bits: ops.ctpop(bits))
# Numba lets LLVM assume that signed arithmetic never overflows. On bitboards it does.
without_lowest_bit = _unary(lambda ops, bits: ops.and_(bits, ops.sub(bits, bits.type(1))))
wrapping_product = _binary(lambda ops, left, right: ops.mul(left, right))
shift_right = _binary(lambda ops, bits, places: ops.lshr(bits, places))
# Makes a literal or a narrow integer a plain int64. A recursive call with any other argument
# types compiles a second version, and cached code that calls it crashes on the next start.
plain = _unary(lambda _ops, value: value)


def _prefetch(_context: Any, values: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        data = context.make_array(signature.args[0])(context, builder, args[0]).data
        address = builder.bitcast(builder.gep(data, [args[1]]), ir.IntType(8).as_pointer())
        word = ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [address.type, word, word, word])
        function = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        builder.call(function, [address, word(0), word(3), word(1)])
        return context.get_dummy_value()

    return numba.void(values, numba.int64), emit


# Asks the processor to start loading an array's item, which will be read soon.
prefetch = cast(Callable[[Ints, int], None], intrinsic(_prefetch))
