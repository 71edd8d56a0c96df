import pytest

from campaigns.kernel.text_files import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_every_kind_of_line_end_is_one_line_end(end, encoding):
    text = "The cave drips.\n\nIt has always dripped.\n"
    assert decode(text.replace("\n", end).encode(encoding)).text == text
