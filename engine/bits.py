"""Sets kept as the bits of one integer, as both games' searches keep them."""


def single_bits(bits: int) -> list[int]:
    """Each member of the set on its own, the lowest first."""
    found = []
    while bits:
        first = bits & -bits
        found.append(first)
        bits ^= first
    return found
