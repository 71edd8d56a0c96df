from campaigns.models import GameSession
from campaigns.play.sessions import who_is
from campaigns.play.viewing import SnapshotCache, Viewer
from campaigns.sockets import updates
from campaigns.sockets.rooms import Room, RoomSocket
from tests.support.tables import Table


def test_a_new_name_shows_even_if_the_first_try_at_making_frames_failed(ann, bo, cy):
    table = Table.start("board", ann, bo, cy)
    room = Room(session := GameSession.objects.get(pk=table.id))
    room.sockets.add(socket := RoomSocket())
    socket.viewer, socket.seq, room.snapshot_cache = Viewer(who_is(ann.member)), 1, SnapshotCache(session)
    table.play(lambda snapshot: snapshot["seq"] == 2)
    bo.api.patch(f"campaigns/{session.campaign_id}/members/bo/", {"name": "Boudica"})
    room.expire_cache()

    room.frames_wanted(2)
    [made] = updates.make_all([room.frames_wanted(2)])
    assert "Boudica" in made.frames[socket.audience].texts[0]
