import re

import pytest

import explorer
from explorer.labs.catalogue import all_labs


def test_changing_a_setting_says_how_to_get_another_result():
    with pytest.raises(AttributeError, match=re.escape("call explorer.lab(NAME, tau=2) again")):
        explorer.lab("shelf").settings.tau = 2


@pytest.mark.parametrize("lab_name", all_labs())
def test_every_setting_of_a_result_is_frozen(lab_name):
    settings = explorer.lab(lab_name).settings
    for name in [*settings.declared(), "misspelled"]:
        with pytest.raises(AttributeError, match="frozen"):
            setattr(settings, name, 1)


def test_a_batch_update_is_refused():
    with pytest.raises(AttributeError, match="frozen"):
        explorer.lab("shelf").settings.param.update(tau=2)


def test_the_settings_object_cannot_be_replaced():
    with pytest.raises(AttributeError, match="frozen"):
        explorer.lab("shelf").settings = explorer.lab("shelf", tau=2).settings
