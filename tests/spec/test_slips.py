"""Rules that would be solved as other than they read, and what newcomers type by habit."""

import pytest

from framework import InputError, loads

HEAD = """\
parameters:
  load: {tent: {weight: "2,5"}}
variables:
  x: {over: 1..2, domain: 1..3}
  lit: {domain: bool}
  seat: {domain: [Table 1, Table 2, By the door]}
constraints:
  the rule: """


@pytest.mark.parametrize(
    ("rule", "mend"),
    [
        ("lit == x[1] > 2", "`lit == (x[1] > 2)`"),
        ("x[1] > 2 == lit", "`(x[1] > 2) == lit`"),
        ("lit != x[1] in [1, 2]", "`lit != (x[1] in [1, 2])`"),
        ("x[1] > 1 == x[2] > 1", "`(x[1] > 1) == (x[2] > 1)`"),
        ("(x[1] > 1) == x[2] > 1", "== (x[2] > 1)`"),
    ],
)
def test_a_chain_that_seems_to_compare_two_conditions_is_doubted(rule, mend):
    assert any(mend in str(doubt) for doubt in loads(HEAD + rule).instance.doubts)


@pytest.mark.parametrize(
    ("rule", "mend"),
    [
        ('seat != "By the Door"', 'did you mean "By the door"'),
        ('seat not in ["Table 1", "By teh door"]', 'did you mean "By the door"'),
        ("lit xor x[1] == 1", "`(a) != (b)`"),
        ("x[1] between 1 and 2", "`x in 1..9`"),
        ("x[1] < load[tent].weight", "`[weight]`"),
        ("x[1] < load[tent][weight]", "a point for decimals"),
        ("lit == yes", "write `true`"),
        ("count(x, 1) == 1", "`count(v == 1 for v in x)`"),
    ],
)
def test_the_message_holds_the_mend(rule, mend):
    with pytest.raises(InputError) as caught:
        loads(HEAD + rule)
    assert mend in str(caught.value)


@pytest.mark.parametrize(
    ("rule", "count"),
    [
        ("lit == (x[1] > 2)", 27),
        ("1 < x[1] == x[2]", 12),
        ("lit == x[1] < 3", 9),
        ("x[1] == x[2] < 3", 12),
        ('seat != "By the door"', 36),
        ('seat != "Garden"', 54),
    ],
)
def test_what_means_what_it_says_is_taken(rule, count):
    assert loads(HEAD + rule).count().count == count


def test_a_rule_that_rules_nothing_out_is_doubted():
    (doubt,) = loads(HEAD + "seat != 1").instance.doubts
    assert doubt.message == "this rule always holds"
    assert not loads(HEAD + "x[1] != 1").instance.doubts
