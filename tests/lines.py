"""Plausible command lines made up from the verb table, for property tests."""

from deadlog.cli.repl.parsing import spellings
from deadlog.engine.core.verbs import Duration, File, Flag, Name, Number, Text, Who

_NAMES = ("Kit", "O'Brien", "Zoë", "Ann", "Ann Marie", "雪", "search", "2d6", "durability", "strength")


def made_up_line(campaign, choose, *, wild=False):
    """`choose` picks one of a list. The line may well be refused, and more so when it is `wild`."""
    state = campaign.view
    verbs = campaign.game.available(state).values()
    verb = choose([verb for verb in verbs if wild or verb.name not in ("finish", "dice")])
    words, args = [verb.name], {}
    for param in sorted(verb.params, key=lambda param: param.keyed):
        if not param.required and choose([True, True, False] if param.keyed else [True, False]):
            continue
        if isinstance(param, Flag):
            words.append(param.keyword)
            continue
        if isinstance(param, Number):
            word = str(min(param.high, max(param.low, choose([1, 2, 3, 0, 5, 12, 30, -1]))))
            word = (
                choose([word] * 4 + [str(param.low), str(min(param.high, 999)), "1d6", "-d4"])
                if wild
                else word
            )
        elif isinstance(param, Duration):
            word = choose(["10m", "2h", "30h"])
        elif isinstance(param, Name | Text | File):
            word = choose(_NAMES)
        elif wild and isinstance(param, Who) and choose([True] + [False] * 5):
            group = ["all", "foes", "z1-z3"] * (param.many or param.each)
            word = choose([*group, *(who.id for who in state.characters.values()), "z1", "ann"])
            words += [param.keyword] * param.keyed + [word]
            fitting = list(spellings(param, state, args).values())
            if not fitting:
                break
            meant = word if word in fitting else fitting[0]
            args[param.name] = [meant] if param.many else meant
            continue
        elif names := spellings(param, state, args):
            word = choose(list(names))
            args[param.name] = [names[word]] if param.many else names[word]
        elif param.required:
            break
        else:
            continue
        words += [param.keyword] * param.keyed + [f'"{word}"']
    if wild and choose([True, False, False]):
        words += ["@", *(str(choose([1, 1, 2, 4, 6, 8, 12, 40, 0])) for _ in range(choose([1, 1, 2, 3])))]
    return "secret " * choose([False] * 9 + [True]) + " ".join(words)
