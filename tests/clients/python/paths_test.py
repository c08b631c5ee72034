import pytest

from prowl import Code, Rect, inputs, path_query, unpack_cells, v1

from worlds import PLAYER, WORLD, create_world, fails_with, field, step


def test_a_path_is_a_list_of_cells(client):
    create_world(client)
    path = client.find_path(WORLD, (0, 1), (4, 2))
    assert (path.found, path.cost, path.revision) == (True, 5, 1)
    assert path.cells == [(0, 1), (0, 2), (1, 2), (2, 2), (3, 2), (4, 2)]
    assert (path.cells[0].x, path.cells[0].y) == (0, 1)


def test_a_goal_is_a_cell_a_rectangle_an_entity_or_a_place(client):
    create_world(client)
    assert client.find_path(WORLD, (0, 0), Rect(3, 0, 2, 3)).cells[-1] == (3, 0)
    assert client.find_path(WORLD, (0, 0), PLAYER).cells[-1] == (4, 2)
    assert client.find_path(WORLD, (0, 0), (4, 0), (0, 2)).details.goal_index == 1
    with fails_with(Code.INVALID_ARGUMENT, "exit"):
        client.find_path(WORLD, (0, 0), "exit")


def test_a_query_has_options(client):
    create_world(client)
    query = path_query((0, 1), (4, 2), range=1, output=v1.PATH_OUTPUT_TURNING_POINTS)
    assert client.find_path(WORLD, query).cells == [(0, 1), (0, 2), (3, 2)]
    with pytest.raises(TypeError, match="either"):
        client.find_path(WORLD, query, (0, 0))


def test_no_path_is_an_answer(client):
    create_world(client)
    step(client, inputs.paint((2, 0, 1, 3), "wall"))
    path = client.find_path(WORLD, (0, 0), (4, 0))
    assert (path.found, path.status) == (False, v1.PATH_STATUS_UNREACHABLE)
    assert (path.cells, path.revision) == ([], 2)


def test_any_number_of_queries_are_answered_in_order_and_a_bad_one_fails_alone(serve, connect):
    client = connect(serve("--max-batch-queries", "64"))
    create_world(client, grid=field(50, 3))
    goals = [index % 51 for index in range(500)]
    answers = client.find_paths(WORLD, (((0, 0), (x, 0)) for x in goals))
    for x, answer in zip(goals, answers, strict=True):
        if x == 50:
            assert answer.code == Code.INVALID_ARGUMENT
        else:
            assert answer.cells == [(each, 0) for each in range(x + 1)]
    assert client.find_paths(WORLD, []) == []
    with fails_with(Code.RESOURCE_EXHAUSTED, "max_batch_queries"):
        client.find_paths(WORLD, [((0, 0), (1, 0))] * 500, batch_size=65)
    with fails_with(Code.NOT_FOUND):
        client.find_paths("other", [((0, 0), (1, 0))] * 500)
    with pytest.raises(ValueError, match="batch_size"):
        client.find_paths(WORLD, [], batch_size=0)


def test_answers_may_be_larger_than_a_reply(client):
    create_world(client, grid=field(100, 100))
    query = path_query((0, 0), (99, 99), algorithm=v1.ALGORITHM_DIJKSTRA, trace=True)
    answers = client.find_paths(WORLD, [query] * 8)
    assert sum(answer.details.ByteSize() for answer in answers) > 4 << 20
    assert [len(answer.cells) for answer in answers] == [100] * 8


def test_the_cells_of_other_answers_can_be_listed(client):
    create_world(client)
    query = v1.GridQuery(reachable=v1.ReachQuery(start=v1.Cell(x=0, y=0), max_cost=1))
    [result] = client.paths.query_grid(world_id=WORLD, queries=[query]).results
    assert sorted(unpack_cells(result.reachable.cells)) == [(0, 0), (0, 1), (1, 0)]
