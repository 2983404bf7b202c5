"""Trees that would take too long are refused while they grow."""

import pytest

import tutor
from tutor.calculator.tree import limits

# Alternating classes shed one row a level: about 200 × 200 × 2 / 2 = 40,000 steps in all.
CHAIN = [{"x": n, "z": n + 0.5, "y": "ab"[n % 2]} for n in range(200)]


def test_a_chain_is_refused_unless_its_depth_is_limited(monkeypatch):
    monkeypatch.setattr(limits, "MAX_CHAIN_WORK", 15_000)
    with pytest.raises(tutor.TutorError, match="max_depth"):
        tutor.solve(CHAIN, id="none")
    assert max(node.depth for node in tutor.solve(CHAIN, id="none", max_depth=70).root.walk()) == 70
