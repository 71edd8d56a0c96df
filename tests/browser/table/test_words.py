def test_only_the_impossible_reads_as_0_percent_and_only_the_certain_as_100(server, pages):
    page = pages(server.group("ann").owner, "/")
    shown = page.evaluate(
        "import('/static/campaigns/table/words.js').then(({percent}) => [0, .001, .4, .999, 1].map(percent))"
    )
    assert shown == ["0%", "<1%", "40%", ">99%", "100%"]
