import multiprocessing
from dataclasses import replace

from engine.jobs.channel import receive, send
from tests.tables import make_table


def test_a_table_can_be_sent_while_another_thread_fills_in_what_it_caches():
    class Interruption:
        def __reduce__(self):
            assert "age" in table.by_name
            return tuple, ()

    table = replace(make_table({"age": [61, 47]}), recipe=Interruption())
    ours, theirs = multiprocessing.Pipe()
    with ours, theirs:
        send(ours, table)
        assert receive(theirs).column("age").values.tolist() == [61, 47]
