"""Calls every route through the package `client`, which openapi-python-client makes from openapi.yaml."""

import sys

from client import Client
from client import models as m
from client.api.batch import solve_batch
from client.api.service import check_health, check_readiness, get_health, get_metrics, list_dictionaries
from client.api.snakes_and_ladders import (
    analyze_game,
    check_rolls,
    find_shortest_game,
    generate_board,
    make_game_test_set,
)
from client.api.word_ladder import (
    check_ladder,
    find_all_ladders,
    find_ladder,
    generate_ladder,
    make_ladder_test_set,
)
from client.api.word_search import (
    check_path,
    find_all_words,
    find_word,
    generate_word_search,
    make_word_search_test_set,
    roll_board,
)

client = Client(base_url=sys.argv[1], raise_on_unexpected_status=True)


def solve(operation, body):
    return operation.sync(client=client, body=body, timeout_ms=30000).result


puzzle = solve(generate_ladder, m.GenerateLadderRequest(word_length=4, steps=5, dictionary="english", seed=1))
ends = {"begin_word": puzzle.begin_word, "end_word": puzzle.end_word, "dictionary": "english"}
assert solve(find_ladder, m.LadderRequest(**ends)).steps == 5
assert puzzle.path in solve(find_all_ladders, m.AllLaddersRequest(**ends, limit=10000)).paths
assert solve(check_ladder, m.CheckLadderRequest(**ends, ladder=puzzle.path)).error is None
assert (
    solve(check_ladder, m.CheckLadderRequest(**ends, ladder=["x"])).error.reason == m.FaultReason.WRONG_START
)

board = solve(
    generate_board,
    m.GenerateBoardRequest(squares=100, snakes=10, ladders=9, overshoot=m.Overshoot.WIN, seed=1),
)
game = {"squares": board.squares, "jumps": board.jumps, "overshoot": m.Overshoot.WIN}
odds = solve(analyze_game, m.AnalysisRequest(**game))
assert odds.expected_moves == board.expected_moves
rolls = [move.roll for move in solve(find_shortest_game, m.GameRequest(**game)).path]
assert len(rolls) == odds.min_moves
assert solve(check_rolls, m.CheckRollsRequest(**game, rolls=rolls)).optimal

search = solve(
    generate_word_search,
    m.GenerateSearchRequest(words=["otter"], rows=5, columns=5, directions=[m.Direction.NE]),
)
line = m.Movement.STRAIGHT_LINE
assert (
    solve(find_word, m.WordRequest(board=search.board, word="OTTER", movement=line)).path
    == search.words[0].path
)
assert solve(find_all_words, m.AllWordsRequest(board=["AB", ["C", None]], words=["AC", "BC"])).missing == [
    "BC"
]
assert solve(find_all_words, m.AllWordsRequest(board=["CAT"], dictionary="english", movement=line)).count == 1

assert solve(check_path, m.CheckPathRequest(board=["AB"], word="BA", path=[[0, 1], [0, 0]])).optimal
assert solve(roll_board, m.RollRequest(min_words=50, seed=1)).common_count >= 50

for operation, request in (
    (make_ladder_test_set, m.LadderTestSetRequest),
    (make_game_test_set, m.GameTestSetRequest),
    (make_word_search_test_set, m.SearchTestSetRequest),
):
    assert sum(each.par is None for each in solve(operation, request(count=8)).instances) == 2

entry = m.BatchEntry.from_dict({"id": 7, "route": "/word-ladder", "body": ends})
reply = solve(solve_batch, m.BatchRequest(requests=[entry])).replies[0]
assert (reply.id, reply.result["steps"]) == (7, 5)

problem = find_word.sync(client=client, body=m.WordRequest(board=["AB", "C"], word="A"))
assert (problem.code, problem.pointer) == (m.ProblemCode.INVALID_INPUT, "/board/1")
assert list_dictionaries.sync(client=client).dictionaries[0].name == "english"
assert check_health.sync(client=client).status == check_readiness.sync(client=client).status == "ok"
assert get_health.sync(client=client).status == "ok"
assert "puzzled_requests_total" in get_metrics.sync(client=client)
print("every route answered through the generated client")
