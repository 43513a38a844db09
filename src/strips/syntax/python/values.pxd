from strips.syntax.calls cimport split_call

cdef tuple _read_steps(text, budget=*, problem=*)
