"""Lanes: 8 or 16 floats that the processor adds or multiplies at once (SIMD), as a numba type.

This file is plumbing, with no word2vec in it. It lets the kernel write `u + pull * v` and have the
numbers stay in registers. The vectors are LLVM's own, so they compile for any processor. Nothing
here checks bounds.
"""

import operator
from collections.abc import Callable, Iterable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.extending import lower_builtin, models, register_model, type_callable

_FEATURES = cpu_target.target_context.codegen().magic_tuple()[-1]  # what numba compiles for
WIDTH = 16 if "+avx512f" in _FEATURES.split(",") else 8
GAPS = [gap for gap in (8, 4, 2, 1) if gap < WIDTH]
INT = ir.IntType(32)
FLOATS, INTS = ir.VectorType(ir.FloatType(), WIDTH), ir.VectorType(INT, WIDTH)


class Lanes(types.Type):
    pass


@register_model(Lanes)
class LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Lanes) -> None:
        super().__init__(manager, kind, FLOATS)


LANES = Lanes("Lanes")


def _operation(result: Callable[..., Any], name: Any = None, *accepts: Any) -> Any:
    """Make `emit(builder, *arguments)` callable from compiled code, without its first argument.

    `result` gives the return type. A float argument is copied into every lane.
    """

    def register(emit: Any) -> Any:
        def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            pairs = zip(signature.args, values, strict=True)
            value = emit(builder, *(_convert(context, builder, *pair) for pair in pairs))
            return context.get_dummy_value() if value is None else value

        type_callable(name or emit)(lambda _: result)
        lower_builtin(name or emit, *accepts or [types.VarArg(types.Any)])(lower)
        return emit

    return register


def _convert(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    if isinstance(kind, types.Array):
        return context.make_array(kind)(context, builder, value)
    if isinstance(kind, types.Integer):
        return context.cast(builder, value, kind, types.int64)
    if isinstance(kind, types.Float):
        number = context.cast(builder, value, kind, types.float32)
        first = builder.insert_element(FLOATS(None), number, INT(0))
        return _shuffle(builder, first, first, [0] * WIDTH)
    return value


def _shuffle(builder: Any, a: Any, b: Any, picks: Iterable[int]) -> Any:
    order = list(picks)
    return builder.shuffle_vector(a, b, ir.VectorType(INT, len(order))(order))


def _item(builder: Any, ids: Any, first: Any, n: int) -> Any:
    address = builder.gep(ids, [builder.add(first, first.type(n))])
    return builder.sext(builder.load(address), first.type)


def _at(builder: Any, row: Any, index: Any) -> Any:
    return builder.bitcast(builder.gep(row, [index]), FLOATS.as_pointer())


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


def _arithmetic(instruction: str, *operators: Any) -> None:
    def emit(builder: Any, a: Any, b: Any) -> Any:
        # "contract" lets a multiplication and an addition become one instruction.
        return getattr(builder, instruction)(a, b, flags=["contract"])

    for name in operators:
        for accepts in (Lanes, types.Any), (types.Float, Lanes):
            _operation(lambda a, b: LANES if LANES in (a, b) else None, name, *accepts)(emit)


_arithmetic("fadd", operator.add, operator.iadd)
_arithmetic("fsub", operator.sub)
_arithmetic("fmul", operator.mul)
_arithmetic("fdiv", operator.truediv)


@_operation(lambda table, index: types.CPointer(table.dtype))
def row(builder: Any, table: Any, index: Any) -> Any:
    """table[index], as a bare address."""
    return builder.gep(table.data, [builder.mul(index, builder.extract_value(table.shape, 1))])


@_operation(lambda array, index: types.CPointer(array.dtype))
def start(builder: Any, array: Any, index: Any) -> Any:
    """array[index:], as a bare address."""
    return builder.gep(array.data, [index])


@_operation(lambda table, ids, first: types.CPointer(types.CPointer(table.dtype)))
def rows(builder: Any, table: Any, ids: Any, first: Any) -> Any:
    """A local list of the rows table[ids[first:]]. Those not used cost nothing. Never return it."""
    addresses = cgutils.alloca_once(builder, table.data.type, size=WIDTH)
    for n in range(WIDTH):
        address = row(builder, table, _item(builder, ids, first, n))
        builder.store(address, builder.gep(addresses, [INT(n)]))
    return addresses


@_operation(lambda numbers, ids, first: LANES)
def fours(builder: Any, numbers: Any, ids: Any, first: Any) -> Any:
    """numbers.reshape(-1, 4)[ids[first:]], joined up until the lanes are full."""
    groups = builder.bitcast(numbers, ir.VectorType(ir.FloatType(), 4).as_pointer())
    picks = (_item(builder, ids.data, first, n) for n in range(WIDTH // 4))
    parts = [builder.load(builder.gep(groups, [pick]), align=4) for pick in picks]
    while len(parts) > 1:
        pairs = zip(parts[::2], parts[1::2], strict=True)
        parts = [_shuffle(builder, a, b, range(2 * a.type.count)) for a, b in pairs]
    return parts[0]


@_operation(lambda numbers, shape, times: LANES)
def repeated(builder: Any, numbers: Any, shape: Any, times: Any) -> Any:
    """numbers[:len(shape)] * times, as for a list: cut off, or filled up with zeros."""
    count, lanes = shape.type.count, builder.load(_at(builder, numbers, INT(0)), align=4)
    limit = builder.insert_element(INTS(None), builder.trunc(times, INT), INT(0))
    turn = INTS([lane // count for lane in range(WIDTH)])
    wanted = builder.icmp_signed("<", turn, _shuffle(builder, limit, limit, [0] * WIDTH))
    again = _shuffle(builder, lanes, lanes, [lane % count for lane in range(WIDTH)])
    return builder.select(wanted, again, FLOATS(None))


@_operation(lambda lanes: types.float32)
def total(builder: Any, lanes: Any) -> Any:
    """The sum of the lanes."""
    for gap in GAPS:
        swapped = _shuffle(builder, lanes, lanes, [lane ^ gap for lane in range(WIDTH)])
        lanes = builder.fadd(lanes, swapped)
    return builder.extract_element(lanes, INT(0))


@_operation(lambda row, index: LANES)
def load(builder: Any, row: Any, index: Any) -> Any:
    """row[index : index + WIDTH]"""
    return builder.load(_at(builder, row, index), align=4)


@_operation(lambda row, index, lanes: types.none)
def store(builder: Any, row: Any, index: Any, lanes: Any) -> None:
    builder.store(lanes, _at(builder, row, index), align=4)


def _prefetch(builder: Any, address: Any, to_write: bool) -> None:
    _call(builder, "llvm.prefetch.p0", ir.VoidType(), address, INT(int(to_write)), INT(3), INT(1))


@_operation(lambda row, index: types.none)
def prefetch(builder: Any, row: Any, index: Any) -> None:
    """Start fetching row[index] to write to it, and carry on without waiting for it.

    Other cores give up their copies now, which would otherwise hold up the write.
    """
    _prefetch(builder, _at(builder, row, index), to_write=True)


@_operation(lambda row, index: types.none)
def prefetch_to_read(builder: Any, row: Any, index: Any) -> None:
    _prefetch(builder, _at(builder, row, index), to_write=False)


@_operation(lambda number: LANES)
def spread(builder: Any, number: Any) -> Any:
    """The number in every lane."""
    return number


@_operation(lambda: types.CPointer(LANES))
def registers(builder: Any) -> Any:
    """A list of WIDTH Lanes, all zero. A loop of fixed length over it never touches memory."""
    first = cgutils.alloca_once(builder, FLOATS, size=WIDTH)
    for index in range(WIDTH):
        builder.store(FLOATS(None), builder.gep(first, [INT(index)]))
    return first


@_operation(lambda registers: LANES)
def totals(builder: Any, registers: Any) -> Any:
    """Lane r of the result is the sum of all the lanes of registers[r]."""
    vectors = [builder.load(builder.gep(registers, [INT(index)])) for index in range(WIDTH)]
    for gap in GAPS:  # each round halves the vectors, adding lanes that are `gap` apart
        stay = [lane + WIDTH * bool(lane & gap) for lane in range(WIDTH)]
        picks = stay, [pick ^ gap for pick in stay]
        pairs = zip(vectors[:gap], vectors[gap:], strict=True)
        vectors = [builder.fadd(*(_shuffle(builder, *pair, p) for p in picks)) for pair in pairs]
    return vectors[0]


@_operation(lambda test, then, otherwise: LANES)
def if_positive(builder: Any, test: Any, then: Any, otherwise: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", test, FLOATS(None)), then, otherwise)


@_operation(lambda a, b: LANES)
def minimum(builder: Any, a: Any, b: Any) -> Any:
    return builder.select(builder.fcmp_ordered("<", a, b), a, b)


@_operation(lambda lanes: LANES)
def absolute(builder: Any, lanes: Any) -> Any:
    return _call(builder, f"llvm.fabs.v{WIDTH}f32", FLOATS, lanes)


@_operation(lambda above, below: LANES)
def over_root(builder: Any, above: Any, below: Any) -> Any:
    """above / √below"""
    root = _call(builder, f"llvm.sqrt.v{WIDTH}f32", FLOATS, below)
    root.fastmath.add("fast")  # lets the processor's quick estimate of 1 / √ stand in
    return builder.fdiv(above, root, flags=["fast"])


@_operation(lambda lanes: LANES)
def nearest_whole(builder: Any, lanes: Any) -> Any:
    return _call(builder, f"llvm.rint.v{WIDTH}f32", FLOATS, lanes)


@_operation(lambda whole: LANES)
def power_of_two(builder: Any, whole: Any) -> Any:
    """2 ** whole, written straight into the exponent bits of a float."""
    exponent = builder.add(builder.fptosi(whole, INTS), INTS([127] * WIDTH))
    return builder.bitcast(builder.shl(exponent, INTS([23] * WIDTH)), FLOATS)


@_operation(lambda: types.none)
def do_not_unroll(builder: Any) -> None:
    """LLVM would copy a short loop's body up to 64 times. An empty line of assembly stops it."""
    builder.asm(ir.FunctionType(ir.VoidType(), []), "", "", [], side_effect=True)
