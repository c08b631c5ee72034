"""The dungeon example."""


def test_bots_play_it_to_the_same_end_through_restarts_of_prowl(example):
    dungeon = example("dungeon")
    story = dungeon.play("--bots", "3")
    assert story.endswith("the heroes win\n")
    for deed in ("guard strikes", "archer shoots", "wolf howls", "wolf bites", "thief pants"):
        assert deed in story
    assert dungeon.play("--bots", "3", kill_at=["opens a door"], stop_at=["archer shoots"]) == story


def test_a_person_joins_from_a_terminal_walks_and_opens_a_door(example):
    person = example("dungeon").join("--bots", "0", "--speed", "5")
    person.hold(b"", r"Player 1: 30/30")
    person.hold(b"\x1b[C", r"@##")  # to the east wall
    person.hold(b"w", r"\A#+ *\r\n##.*@##")  # to its top
    # The door is two steps down. Each is taken once the last has been seen.
    for row in (2, 3):
        person.press(b"s", rf"\A(.*\n){{{row}}}.*@")
    person.hold(b"d", "Player 1 opens a door")
    person.quit("Player 1 leaves")
