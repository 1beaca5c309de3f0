from tests.bench import hosted
from tests.server import Server


def test_every_stream_of_many_tables_gets_every_command(tmp_path):
    with Server(tmp_path / "data") as server:
        _, lost = hosted.hosted(None, server, 1)
    assert lost.value == 0
