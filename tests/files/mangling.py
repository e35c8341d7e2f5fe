"""Damage for property tests: a good file with pieces cut out, repeated or put in."""

from hypothesis import strategies as st

_PIECES = st.sampled_from([bytes([c]) for c in b'\n\r\t ",;:<>&/\\[]{}#=0\0\1\xff']) | st.binary(
    max_size=4
)


@st.composite
def mangled(draw, data):
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, 1000)) * 7919 % (len(data) + 1)
        end = start + draw(st.integers(0, 20))
        data = data[:start] + draw(_PIECES | st.just(data[start:end] * 2)) + data[end:]
    return data
