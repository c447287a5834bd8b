from w2v_core.compiled import compiled, inlined

__all__ = ["compiled", "inlined"]
