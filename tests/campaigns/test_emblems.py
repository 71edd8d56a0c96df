import pytest

from campaigns.templatetags.wicked import initial


@pytest.mark.parametrize(("name", "letter"), [("ann", "A"), ("'Enry", "E"), ("ßo", "S"), ("?!", "•")])
def test_a_person_takes_the_first_letter_of_their_name(name, letter):
    assert f'data-letter="{letter}"' in initial(name)
