import json

import jsonpatch

from tests.support.processes import wait_for


def test_patches_keep_a_snapshot_equal_to_a_fresh_one_through_hiding_and_renames(server):
    ann, bo, _ = (group := server.group("ann", "bo", "cy")).people
    for number in range(40):
        ann.post("canon/", campaign=group.campaign, text=f"Rule {number} of the cave is long. " * 5)
    session, sizes = group.start("story"), []
    with ann.socket(session, "with=patches") as socket:
        held = socket.next("update")["snapshot"]

        def caught_up():
            fresh = ann.snapshot(session)
            while held["seq"] < fresh["seq"]:
                frame = socket.next("patch", "update")
                assert (frame["type"], frame["after"]) == ("patch", held["seq"])
                jsonpatch.apply_patch(held, frame["patch"], in_place=True)
                sizes.append(len(json.dumps(frame)))
            return json.dumps(held) == json.dumps(fresh)

        group.play(session, until=lambda snapshot: snapshot["seq"] > 3)
        assert caught_up()
        ann.patch(f"sessions/{session}/texts/1/", hidden=True)
        assert caught_up() and "(hidden by an owner)" in str(held["view"]["facts"])
        bo.patch(f"campaigns/{group.campaign}/members/{bo.username}/", name="Boudica")

        def named_at_the_next_step():
            group.play(session, until=lambda snapshot: snapshot["seq"] > held["seq"])
            return caught_up()

        wait_for(named_at_the_next_step, "the new name")
        assert held["seats"][1]["player"] == "Boudica"
    assert min(sizes) < len(json.dumps(held)) / 10
