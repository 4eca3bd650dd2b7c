"""Reads dice as users of Roll20, Foundry and rpg-dice-roller type them. The last settles disagreements."""

import re
from fractions import Fraction

from attrs import evolve

from deadlog.engine.notation.cursor import Cursor, NotationError
from deadlog.engine.notation.modifiers import average_throws, read_dice
from deadlog.engine.notation.syntax import (
    MAX_AVERAGE_THROWS,
    MAX_DICE,
    MAX_LENGTH,
    MAX_NESTING,
    MAX_NUMBER,
    Call,
    Compare,
    Counted,
    Dice,
    Expression,
    Group,
    Labelled,
    Node,
    Number,
    Operation,
    dice_in,
    spell,
)
from deadlog.engine.text.files import clean_text

_EDGE = r"(?:adv(?:antage)?|dis(?:adv(?:antage)?)?)(?![a-z])"
MAX_REPEATS = 30

_REPEAT = re.compile(r"(?i)\s*([0-9]{1,9})(?: *# *| +(?=[0-9]+ *d))(.*)")
_DICE = r"(?:[0-9]+ *)?d(?![a-eg-z])"


def parse(text: str) -> Expression:
    """Raises NotationError, which points at the character, for anything that cannot be rolled."""
    if len(text) > MAX_LENGTH:
        raise NotationError(text, MAX_LENGTH, f"the limit is {MAX_LENGTH} characters.")
    return _Parser(text).expression()


def repeated(text: str) -> list[Expression]:
    """`3#d20+2` and `6 4d6kh3` are several rolls, and anything else is one."""
    found = _REPEAT.fullmatch(text)
    if not found or not is_dice(found[2]):
        return [parse(text)]
    if not 1 <= int(found[1]) <= MAX_REPEATS:
        raise NotationError(text, found.start(1), f"repeat a roll 1 to {MAX_REPEATS} times.")
    return [parse(found[2])] * int(found[1])


def is_dice(text: str) -> bool:
    """Whether this is a sound expression that throws at least one die."""
    try:
        return any(dice_in(parse(text).root))
    except NotationError:
        return False


class _Parser:
    def __init__(self, text: str) -> None:
        self.cursor = Cursor(text)
        self.readings: list[str] = []
        self.depth = 0
        self.dice: list[Dice] = []
        # `adv` may come long after its dice, so it is applied last: index in self.dice -> word and position.
        self.edges: dict[int, tuple[str, int]] = {}

    def expression(self) -> Expression:
        cursor = self.cursor
        inline = cursor.take(r"\[\[")
        cursor.take(r"/(?:gmroll|gmr|gr|roll|r)(?![a-ce-z])")
        root = self.sum()
        target = self.target()
        self.edge()
        if inline and not cursor.take(r"\]\]"):
            raise cursor.error("]] is missing here.")
        comment = ""
        if cursor.take("#|//"):
            comment = " ".join(clean_text(cursor.typed[cursor.at :]).split())
        elif cursor.here() < len(cursor.plain):
            raise cursor.error(self.what_is_spare())
        if self.edges:
            root = self.with_edges(root)
        text = spell(root)
        if target:
            text += f" vs {'' if target.sign == '>=' else target.sign}{target.number}"
        return Expression(root, text, target, comment, tuple(dict.fromkeys(self.readings)))

    def what_is_spare(self) -> str:
        cursor = self.cursor
        if cursor.sees(r"\)"):
            return "this ) closes nothing."
        if cursor.sees(_DICE + r"|[0-9(]"):
            return "a sign such as + or * is missing before this."
        if cursor.sees(r"[^\W\d]"):
            return "this is not a modifier. Words go in a [label] or after #."
        return "this character has no meaning here."

    def target(self) -> Compare | None:
        cursor = self.cursor
        if not cursor.take(r"versus|vs\.?(?: *dc)?|dc"):
            return cursor.comparison()
        plain = cursor.sees("[-+0-9]")
        target = cursor.comparison(bare=">=")
        if target is None:
            raise cursor.error("a number must follow vs, as in vs 8 or vs <=45.")
        if plain and any(dice.sides == 100 for dice in self.dice):
            self.readings.append(
                f"vs {target.number} needs {target}; to roll under, write vs <={target.number}."
            )
        return target

    def sum(self) -> Node:
        node = self.product()
        while sign := self.cursor.take(r"[-+]"):
            node = Operation(sign, node, self.product())
        return node

    def product(self) -> Node:
        node = self.factor()
        while sign := self.cursor.take(r"[*x]|/(?!/)"):
            start = self.cursor.here()
            right = self.factor()
            if sign == "x":
                self.readings.append("x before a number multiplies; ! explodes.")
            if sign == "/" and isinstance(right, Number) and right.value == 0:
                raise self.cursor.error("that divides by zero.", start)
            if sign == "/" and not self.depth:
                self.readings.append(
                    "Division keeps two decimals; floor(), ceil() and round() make it whole."
                )
            node = Operation("/" if sign == "/" else "*", node, right)
        return node

    def factor(self) -> Node:
        cursor = self.cursor
        negative = cursor.take(r"[-+][-+ ]*").count("-") % 2
        node = self.atom()
        self.edge()
        start = cursor.here()
        if cursor.take(r"\["):
            end = cursor.plain.find("]", start)
            if end < 0:
                raise cursor.error("this [label] is never closed.", start)
            cursor.at = end + 1
            node = Labelled(node, " ".join(clean_text(cursor.typed[start + 1 : end]).split()))
            self.edge()
        return Call("-", (node,)) if negative else node

    def atom(self) -> Node:
        cursor = self.cursor
        start = cursor.here()
        if word := cursor.take(_EDGE):
            self.edges[len(self.dice)] = (word, start)
            if not cursor.sees(_DICE):
                return self.counted(Dice(1, 20, written="d20"), start)
        if cursor.sees(_DICE):
            return self.counted(read_dice(cursor, self.readings), start)
        if digits := cursor.take(r"[0-9]*\.[0-9]+|[0-9]+"):
            value = Fraction(digits)
            if value > MAX_NUMBER:
                raise cursor.error(f"the limit for a number is {MAX_NUMBER:,}.", start)
            return Number(int(value) if value.denominator == 1 else value, digits)
        if opening := cursor.take(r"(?:floor|ceil|round|abs|min|max)? *\(|\{"):
            return self.group(opening, start)
        if cursor.sees("@"):
            raise cursor.error("there is no character sheet to look this up in. Type the number.")
        raise cursor.error("dice or a number must come here, as in 2d6+3.")

    def counted(self, dice: Dice, start: int) -> Dice:
        self.dice.append(dice)
        if sum(each.count for each in self.dice) > MAX_DICE:
            raise self.cursor.error(f"the limit is {MAX_DICE:,} dice in one roll.", start)
        if sum(map(average_throws, self.dice)) > MAX_AVERAGE_THROWS:
            limit = f"{MAX_AVERAGE_THROWS:,}"
            raise self.cursor.error(f"on average this throws more than the limit of {limit} dice.", start)
        return dice

    def group(self, opening: str, start: int) -> Node:
        cursor = self.cursor
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise cursor.error(f"the limit is {MAX_NESTING} levels of brackets.", start)
        name, closing = opening[:-1], "}" if opening == "{" else ")"
        arguments = [self.sum()]
        while (name in ("min", "max") or opening == "{") and cursor.take(","):
            arguments.append(self.sum())
        if not cursor.take(re.escape(closing)):
            if cursor.sees("$"):
                raise cursor.error(f"this {opening[-1]} is never closed.", start)
            raise cursor.error(f"a sign or {closing} must come here.")
        self.depth -= 1
        node = self.kept(tuple(arguments), start) if opening == "{" else Call(name, tuple(arguments))
        if cursor.sees(r"d *[0-9%f]"):
            return Counted(node, self.counted(read_dice(cursor, self.readings), start))
        return node

    def kept(self, members: tuple[Node, ...], start: int) -> Node:
        mark = self.cursor.take(r"k[hl]?|d[hl]")
        number, size = self.cursor.integer() if mark else len(members), len(members)
        number = 1 if number is None else number
        if (mark and size < 2) or not 1 <= number <= size - mark.startswith("d"):
            raise self.cursor.error("a group keeps some of several rolls, as in {3d6, d8, d10}kh2.", start)
        if mark.startswith("k") and number == 1:
            return Call("min" if mark == "kl" else "max", members)
        ranks = {"kl": range(number), "dh": range(size - number), "dl": range(number, size)}
        return Group(members, ranks.get(mark, range(size - number, size)), mark and f"{mark}{number}")

    def edge(self) -> None:
        """`adv` and `dis` belong to the last d20 before them or, without one, to the last dice."""
        start = self.cursor.here()
        if word := self.cursor.take(_EDGE):
            free = [index for index in range(len(self.dice)) if index not in self.edges]
            if not free:
                raise self.cursor.error(f"{word} needs dice of its own, as in d20+3 {word}.", start)
            twenties = [index for index in free if self.dice[index].sides == 20]
            self.edges[(twenties or free)[-1]] = (word, start)

    def with_edges(self, root: Node) -> Node:
        indexes = iter(range(len(self.dice)))

        def rebuilt(node: Node) -> Node:
            match node:
                case Dice():
                    edge = self.edges.get(next(indexes))
                    return self.with_edge(node, *edge) if edge else node
                case Operation():
                    return Operation(node.sign, rebuilt(node.left), rebuilt(node.right))
                case Call():
                    return Call(node.name, tuple(map(rebuilt, node.arguments)))
                case Group():
                    return evolve(node, members=tuple(map(rebuilt, node.members)))
                case Counted():
                    count = rebuilt(node.count)
                    if edge := self.edges.get(next(indexes)):
                        raise self.cursor.error(f"{edge[0]} needs a plain number of dice.", edge[1])
                    return Counted(count, node.dice)
                case Labelled():
                    return Labelled(rebuilt(node.node), node.label)
            return node

        return rebuilt(root)

    def with_edge(self, dice: Dice, word: str, start: int) -> Dice:
        if dice.selects or dice.kind == "digits" or dice.count == MAX_DICE:
            raise self.cursor.error(f"{word} does not combine with {dice.written}.", start)
        if dice.explode and not dice.compound:
            raise self.cursor.error(f"{word} needs each explosion added to its die: write !! for !.", start)
        keep = 1 if (dice.count, dice.sides) == (2, 20) else dice.count
        higher = word.startswith("adv")
        written = f"{keep + 1}{dice.written.lstrip('0123456789')}{'kh' if higher else 'kl'}{keep}"
        self.readings.append(f"{dice.written} with {'advantage' if higher else 'disadvantage'} is {written}.")
        dice = evolve(dice, count=keep + 1, written=written)
        return evolve(dice, keep_highest=keep) if higher else evolve(dice, keep_lowest=keep)
