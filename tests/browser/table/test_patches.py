"""A page that patches its snapshot ends with the one that the server would give it."""

import pytest

from tests.support.processes import wait_for

FOLLOW = """async ([id, campaign]) => {
    const { LiveSession } = await import("/static/campaigns/table/live.js");
    const socket = `/ws/v1/sessions/${id}/?with=patches`;
    window.followed = new LiveSession({ id, campaign: { id: campaign }, member: 1, members: {}, socket });
    followed.link.open();
    let seed = 1;
    const loses = WebSocket.prototype.loses;
    WebSocket.prototype.loses = function (data) {
        wire.patches = (wire.patches ?? 0) + data.startsWith('{"type":"patch"');
        wire.losing = !wire.mended && (seed = (seed * 75) % 65537) % 6 === 0 ? ["update"] : [];
        return loses.call(this, data);
    };
}"""


@pytest.mark.long
@pytest.mark.parametrize("game", ["story", "board", "combat"])
def test_over_a_random_game_with_dropped_frames(evening, game):
    page = evening.start(*evening.group.people, game=game, hidden=False).open(evening.ann)
    page.evaluate(FOLLOW, [evening.id, evening.group.campaign])
    for steps in (20, 40, 60):
        for mended in (False, True):
            page.evaluate("(mended) => { wire.mended = mended }", mended)
            seq = steps + 4 * mended
            evening.group.play(evening.id, lambda now, seq=seq: now["seq"] >= seq or now["result"], steps)
        wait_for(
            lambda: page.evaluate("() => followed.snapshot") == evening.ann.snapshot(evening.id),
            "the page to have the server's snapshot",
        )
    assert page.evaluate("() => wire.patches > wire.lost.length && wire.lost.length > 0")
