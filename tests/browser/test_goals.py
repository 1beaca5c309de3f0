"""The speed goals that are counts. Those that are times belong to scripts/bench."""

from tests.bench import screens


def test_the_everyday_tasks_take_few_inputs(new_page, server):
    assert [str(figure) for figure in screens.inputs(new_page, server, 1) if not figure.met] == []


def test_the_pages_are_light(new_page, server):
    weights = [figure for figure in screens.loading(new_page, server, 1) if figure.unit == "kB"]
    assert [figure.met for figure in weights] == [True, True]
