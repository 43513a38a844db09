"""Random numbers that need no GIL and are the same everywhere (Park and Miller's generator)."""

MODULUS = 2147483647

GOLDEN = 0x9E3779B97F4A7C15
WORD = 0xFFFFFFFFFFFFFFFF


class RandomGenerator:
    def __init__(self, seed: int) -> None:
        """With a seed of 0 every number is 0."""
        self.last = seed % MODULUS

    def below(self, limit: int) -> int:
        self.last = self.last * 48271 % MODULUS
        return self.last % limit


def generator_for(seed: int) -> RandomGenerator:
    """For a search that needs chance whatever its seed, 0 included."""
    return RandomGenerator(seed * 7919 % 1000003 + 1)


def mix(code: int) -> int:
    """A hash of 64 bits."""
    code = (code ^ (code >> 31)) * GOLDEN & WORD
    return code ^ (code >> 29)
