"""Plausible command lines made up from the verb table, for property tests."""

from deadlog.cli.repl.parsing import spellings
from deadlog.engine.core.verbs import Duration, File, Flag, Name, Number, Text

_NAMES = ("Kit", "O'Brien", "Zoë", "Ann", "Ann Marie", "雪", "search", "2d6", "durability", "strength")


def made_up_line(campaign, choose):
    """`choose` picks one of a list. The line may well be refused."""
    state = campaign.view
    verb = choose(
        [verb for verb in campaign.game.available(state).values() if verb.name not in ("finish", "dice")]
    )
    words, args = [verb.name], {}
    for param in sorted(verb.params, key=lambda param: param.keyed):
        if not param.required and choose([True, True, False] if param.keyed else [True, False]):
            continue
        if isinstance(param, Flag):
            words.append(param.keyword)
            continue
        if isinstance(param, Number):
            word = str(min(param.high, max(param.low, choose([1, 2, 3, 0, 5, 12, 30, -1]))))
        elif isinstance(param, Duration):
            word = choose(["10m", "2h", "30h"])
        elif isinstance(param, Name | Text | File):
            word = choose(_NAMES)
        elif names := spellings(param, state, args):
            word = choose(list(names))
            args[param.name] = [names[word]] if param.many else names[word]
        elif param.required:
            break
        else:
            continue
        words += [param.keyword] * param.keyed + [f'"{word}"']
    return "secret " * choose([False] * 9 + [True]) + " ".join(words)
