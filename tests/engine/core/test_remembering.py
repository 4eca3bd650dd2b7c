from deadlog.engine.core.remembering import remembered


def counting(**limit):
    asked = []
    return remembered(lambda *things: asked.append(things) or len(asked), **limit)


def test_it_goes_by_which_things_were_given_and_not_by_their_value():
    read, one, twin = counting(), [], []
    given = [(one,), (twin,), (one,), (one, twin), (twin, one), (one, one), (one, twin), (twin,)]
    assert [read(*things) for things in given] == [1, 2, 1, 3, 4, 5, 3, 2]


def test_a_thing_that_is_let_go_does_not_pass_its_answer_to_the_next():
    read = counting()
    assert [read([]) for _ in range(3)] == [1, 2, 3]


def test_it_starts_afresh_when_it_is_full():
    read, a, b, c = counting(most=2), [], [], []
    assert [read(thing) for thing in (a, b, a, c, a, c)] == [1, 2, 1, 3, 4, 3]
