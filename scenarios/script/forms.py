"""Each condition and each effect of a scenario, once. Parsing, the checks and the manual all go by these.

A word in capitals names the kind of word that goes there, and one that ends in ... takes the rest.
"""

from typing import Literal, NamedTuple


class Form(NamedTuple):
    shape: str
    example: str
    says: str
    # For a condition: what must be able to come first, or where the party must be.
    needs: Literal["", "flag", "event", "mission"] = ""

    @property
    def kinds(self) -> list[str]:
        return self.shape.casefold().split()[1:]


def _by_name(*forms: Form) -> dict[str, Form]:
    return {form.shape.split()[0]: form for form in forms}


CONDITIONS = _by_name(
    Form("compare READING COMPARISON COUNT", "food < 9", "That number compares so"),
    Form("remembered FLAG", "remembered robbed", "An effect remembered it", "flag"),
    Form("since FLAG COMPARISON COUNT", "since robbed >= 2", "It did so that many days ago", "flag"),
    Form("happened EVENT", "happened the-knock", "That event has been played", "event"),
    Form("visited PLACE", "visited garage", "The party has been there"),
    Form("secured PLACE", "secured mast", "The party has secured it"),
    Form("here PLACE", "here garage", "The team is there", "mission"),
    Form("mission MISSION", "mission food", "The team is at a place of that kind", "mission"),
    Form("feature FEATURE", "feature dark", "The team is at a place with that feature", "mission"),
    Form("with SELECTOR...", "with medic not:hurt", "Somebody present fits"),
    Form("who SELECTOR...", "who scarred:burn", "That member of the cast fits"),
    Form("other SELECTOR...", "other trait:coward", "The other one fits"),
    Form(
        "bond ONE ONE COMPARISON COUNT",
        "bond who other >= 2",
        "The first one's bond with the second compares so",
    ),
    Form("tied ONE ONE TIE", "tied who other rival", "Their bond has that name"),
    Form("resents ONE ONE", "resents who other", "The second is what the first has a grudge against"),
    Form("met PERSON", "met wyn", "They joined the party"),
    Form("gone PERSON", "gone wyn", "They joined, and are lost"),
    Form("dead PERSON", "dead wyn", "They joined, and did not merely walk away or give up"),
    Form("dealt CARD", "dealt the-mill", "That card, or any of that pile, has been dealt"),
    Form("gunfire", "gunfire", "A shot was fired today"),
)

EFFECTS = _by_name(
    Form(
        "change DIAL SIGNED",
        "food +1d6",
        "Moves a store, a work, `threat`, the next `horde`, `complications`, the dead `drawn`, or the `haul`",
    ),
    Form("spoil STORE", "spoil food", "A third of it is lost"),
    Form("remember NEW-FLAG", "remember robbed", "Notes it for later conditions"),
    Form("forget FLAG", "forget robbed", "Takes that back"),
    Form("mark TARGET NEW-MARK", "mark who thief", "Notes it of somebody"),
    Form("hearten TARGET COMFORT", "hearten all music", "Lifts their spirits"),
    Form("horrify TARGET HORROR", "horrify rest child", "Shakes them"),
    Form("deed TARGET DEED", "deed who sharing", "Weighs on their conscience, or eases it"),
    Form("harm TARGET HARM", "harm who fall", "Hurts them"),
    Form("heal TARGET AMOUNT", "heal who 1d4", "Heals them"),
    Form("infect TARGET", "infect other", "Infects them, with no roll"),
    Form("wear TARGET", "wear who", "Damages their weapon"),
    Form("skill TARGET TASK SIGNED", "skill who climb +1", "Teaches or costs levels at a task"),
    Form("scar TARGET NEW-SCAR", "scar who burn", "Leaves a scar on their sheet"),
    Form(
        "trait TARGET TRAIT",
        "trait who coward",
        "Gives a perk, flaw, quality or capability, under the rulebooks that have it",
    ),
    Form("call TARGET CALL", "call who klutz", "Calls on their Key Benefit or Hindrance, at its usual price"),
    Form("bond TARGET TARGET SIGNED", "bond who other +1", "Moves a bond"),
    Form("tie TARGET TARGET TIE", "tie who other kin", "Names a bond"),
    Form("reward TARGET", "reward who", "Returns Karma or its like"),
    Form("hope", "hope", "Counts as an improvement today"),
    Form("kill TARGET TEXT...", "kill who the cold", "They die here, of that"),
    Form("mercy TARGET", "mercy who", "They die at the hand of `other`"),
    Form("vanish TARGET TEXT...", "vanish who the river", "They die out there, and may come back"),
    Form("leave TARGET", "leave other", "They walk away"),
    Form("recruit RECRUIT", "recruit stranger", "That person joins, or a stranger"),
    Form("gear GEAR", "gear katana", "It is found"),
    Form("lead LEAD", "lead any", "A free lead to that place, or to any"),
    Form("scout PLACE", "scout garage", "It counts as scouted"),
    Form("roll TABLE", "roll flotsam", "Tells what that table gives"),
    Form("show HANDOUT", "show rota", "Tells a handout, which `notes` then keeps"),
    Form("fight AMOUNT FOE", "fight 1d4 zombies", "A fight"),
    Form("ambush AMOUNT FOE", "ambush 2 raiders", "A fight by surprise"),
    Form("retreat", "retreat", "The mission ends"),
    Form("then EVENT", "then the-knock", "That event follows, with the same cast"),
    Form("end ENDING", "end across", "The game ends"),
)
