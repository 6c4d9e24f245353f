#!/usr/bin/env python3
"""Prints runtime-headers/cuda/cu2port/random/xorwow_jumps.def: x^(2^n) modulo XORWOW's minimal polynomial."""

WORD = 0xFFFFFFFF
DEGREE = 160


def low_bits(count):
    v = [1, 2, 3, 4, 5]
    for _ in range(count):
        t = v[0] ^ v[0] >> 2
        v = v[1:] + [(v[4] ^ v[4] << 4 ^ t ^ t << 1) & WORD]
        yield v[4] & 1


def minimal_polynomial(bits):
    """Berlekamp-Massey. Bit k of the result is the coefficient of x^k."""
    current, previous, length, gap, history = 1, 1, 0, 1, 0
    for n, bit in enumerate(bits):
        history = history << 1 | bit
        if bin(history & current).count("1") % 2:
            corrected = current ^ previous << gap
            if 2 * length <= n:
                previous, length, gap = current, n + 1 - length, 0
            current = corrected
        gap += 1
    assert length == DEGREE
    return int(format(current, f"0{DEGREE + 1}b")[::-1], 2)


def square(polynomial, modulus):
    result = int("0".join(format(polynomial, "b")), 2)
    while result.bit_length() > DEGREE:
        result ^= modulus << result.bit_length() - DEGREE - 1
    return result


def main():
    modulus = minimal_polynomial(low_bits(2 * DEGREE))
    print("/* Written by scripts/xorwow_jumps.py. Row n is x^(2^n) modulo the minimal polynomial, low word first. */")
    power = 2
    for _ in range(67 + 64):
        print("{" + ", ".join(f"0x{power >> shift & WORD:08x}" for shift in range(0, DEGREE, 32)) + "},")
        power = square(power, modulus)


main()
