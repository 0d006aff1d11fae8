"""Sums of money, as game masters write them."""

import pytest

from navicomp.core.errors import BadInput
from navicomp.core.fields import MONEY, amount, whole

SUMS = [amount(0, 10**9, MONEY), whole(0, 10**9, MONEY)]


@pytest.mark.parametrize("value", SUMS)
@pytest.mark.parametrize(
    "typed",
    ["3000 cr", "3,000 credits", "₢3000", "3000gp", "Cr. 3,000", "3k Imperial credits", "$3000"],
)
def test_a_sum_may_name_its_money(value, typed):
    assert value.read(typed) == 3000


@pytest.mark.parametrize("value", SUMS)
@pytest.mark.parametrize("typed", ["500 sp", "500 gp 5 sp", "credits", "3000 cr each", "-5 cr"])
def test_a_sum_that_could_not_be_compared_with_others_is_refused(value, typed):
    with pytest.raises(BadInput):
        value.read(typed)
