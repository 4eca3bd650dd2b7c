from tests.engine.rulesets.zombocalypse.stories import stories

test_checks = stories("""
| check ann driving routine => needs-no-roll
| check ann meat bonus -20 tn 1 @ 8 => ann:d8=-12/1:fail
| check ann meat bonus 20 tn 30 @ 8 => ann:d8=28/30:fail
| check ann perception noise 12 @ 2 => ann:d8=14/7:pass
flaw.bad-eyesight | check ann perception @ 8 => ann:d8=7/7:pass
flaw.bad-eyesight | check ann perception hearing @ 8 => ann:d8=8/7:pass
flaw.bad-eyesight | check bob stealth against ann @ 5 8 => bob:d8=5 ann:d8=7/6:pass wins-contest:ann
grace=12 | check bob perception against ann @ 5 12 => bob:d8=5 ann:d12=12/5:pass wins-contest:ann
wit=12 | check bob deceit against ann versus wit @ 5 12 => bob:d8=5 ann:d12=12/5:pass wins-contest:ann
perk.clear-thinker | check bob persuasion attracted against ann @ 5 5 => bob:d8=5 ann:d8=7/6:pass
    wins-contest:ann
perk.clear-thinker | check bob deceit against ann versus brains @ 5 5 => bob:d8=5 ann:d8=7/6:pass
    wins-contest:ann
flaw.addiction | wait 1d; check bob intimidation against ann @ 5 6 => bob:d8=5 ann:d8=6/6:pass
    wins-contest:ann
| check ann meat strenuous against bob @ 3 5 => ann:d8=3 bob:d8=5/4:pass wins-contest:bob ann.breath-1
| check ann meat strenuous gruelling against bob @ 5 3 => ann:d8=5 bob:d8=3/6:fail wins-contest:ann
    ann.breath-1
athletics=3 | check bob athletics against ann @ 1 2 => bob:d8=1 ann:d8=5/1:pass wins-contest:ann
athletics=3 | check bob athletics against ann @ 8 5 => bob:d8=8 ann:d8=8/8:pass wins-contest:ann
meat=12 | check bob meat against ann @ 5 5 => bob:d8=5 ann:d12=5/5:pass wins-contest:ann
| spawn weak; check z1 meat against ann @ 5 5 => z1:d6=5 ann:d8=5/5:pass wins-contest:ann
perk.sneaky=stealth | check ann stealth against bob @ 3 7 6 => ann:d8d8=7 bob:d8=6/8:fail wins-contest:ann
karma=1 | check ann meat against bob @ 3 5 => ann:d8=3 bob:d8=5/4:pass ?check-fails-for-now reroll(1)
karma=1 | check bob meat against ann @ 5 3; > reroll @ 6 => ann.karma.paid-1 ann:re-d8=6/6:pass
    wins-contest:ann
karma=1 | check bob meat against ann @ 5 5 6 3 => bob:d8=5 ann:d8=5/6:fail bob:d8=6 ann:d8=3/7:fail
    ?check-fails-for-now reroll(1)
karma=1 | check ann meat tn 9 @ 3 => ann:d8=3/9:fail
karma=2 | check ann meat @ 3; > reroll @ 4 => ann.karma.paid-1 ann:re-d8=4/7:fail ?check-fails-for-now
    reroll(1)
karma=1 | check ann meat spend step-up @ 10 => ann.karma.paid-1 ann:d10=10/7:pass
karma=2 | check ann meat spend step-up step-up => refused: Ann cannot spend step-up on that roll
| check ann brains spend effort => refused: Ann cannot spend effort on that roll
| check ann guts spend effort effort => refused: Ann cannot spend effort on that roll
cp=4 | check ann meat spend cp cp @ 3 => ann.cp.paid-2 ann.cp.paid-2 ann:d8=5/7:fail
| bond ann bob 3; check ann meat spend bond-2 @ 5 => bond-drawn ann:d8=7/7:pass
| bond ann bob 2; check ann meat @ 2 => ann:d8=2/7:fail ?check-fails-for-now bond-reroll(2)
| bond ann bob 1; check ann meat with bob @ 6 => ann:d8=7/7:pass
cp=9 | scare surprised ann @ 4 => ann:d8=4/7:fail ?check-fails-for-now cp(6)
cp=9 | scare surprised ann @ 4; > cp => ann.cp.paid-6 ann:re-=7/7:pass
cp=9 | scare surprised ann @ 1 => ann:d8=1/7:fail ?about-to-lose-spirit steady-cp(4)
karma=1 cp=4 | scare surprised ann @ 4; > no; > steady @ 1 => ann.karma.paid-1 ann:d8=1
    ?about-to-lose-spirit steady-cp(4)
karma=2 | scare child ann @ 4 => ann:d8=4/7:fail ?about-to-lose-spirit steady(1)
option:few-offers karma=1 | check ann meat @ 2 => ann:d8=2/7:fail
option:bid karma=3 cp=9 | check ann meat against bob @ 5 5 => ann:d8=5 bob:d8=5/6:fail ?tie-bid 1(1)* 2(2)*
    3(3)*
option:bid cp=9 | check ann meat against bob @ 5 5 => ann:d8=5 bob:d8=5/6:fail ?tie-bid 1(1)* 2(2)* 3(3)*
    4(4)* 5(5)* 6(6)*
option:bid cp=9 | check ann meat against bob @ 5 5; > 6 => ann.cp.paid-6 wins-contest:ann
option:bid | check ann meat against bob @ 5 5 6 2 => ann:d8=5 bob:d8=5/6:fail ann:d8=6 bob:d8=2/7:fail
    wins-contest:ann
option:bid karma=1 | spawn weak; check z1 meat against ann @ 5 5 => z1:d6=5 ann:d8=5/5:pass wins-contest:ann
| check ann meat with ann => refused: Ann is the one being helped
| hurt bob 20; check ann meat with bob => refused: Bob is unconscious
""")

test_with_no_gm = stories("""
solo karma=1 | .attempt search @ 2 => ann:d8=2/7:fail
solo search=1 | .attempt search @ 6 5 => ann:d8=7/7:pass ann:d8=5
solo cp=2 option:all-offers | .attempt search => ?about-to-roll cp(2)
solo cp=1 search=1 option:all-offers | .attempt search @ 6 4 => ann:d8=7/7:pass ann:d8=4 ?points-made-poor
    points(1)
solo cp=1 search=1 option:all-offers | .attempt search @ 6 5 => ann:d8=7/7:pass ann:d8=5 ?points-made
    points(1)
solo karma=1 option:all-offers | .fight; .attempt search @ 2 => ann:d8=2/7:fail ?check-fails-for-now
    reroll(1)
solo perk.craftsman=traps carpentry=3 | .attempt build @ 6 2 2 => ann:d8=9/7:pass ann:d6d6=4
    ?points-made-poor craftsman(1)
solo perk.craftsman=traps carpentry=3 | .attempt build @ 6 2 3 => ann:d8=9/7:pass ann:d6d6=5
solo perk.scavenger search=1 | .attempt search @ 6 3; > finds @ 2 => ability_used complications+1 ann:d8=2
    improvements+2
solo perk.pretty | .attempt persuade @ 2; > pretty @ 8 => ability_used complications+1 ann:re-d8=10/7:pass
solo flaw.addiction | stock doses 1 / .fight; key ann addiction karma @ 8 => ability_used ann.karma+1
    doses-1 ann:d8=6/7:fail ann+reeling@120m ann.breath-2 ann.blood-2
solo flaw.addiction | .fight; key ann addiction karma => refused: There are no doses in the stores
solo flaw.klutz | .fight; key ann klutz karma => refused: With no GM, a Key Hindrance counts only on a
solo perk.ally | key ann ally => refused: It takes a GM to say what that does, so here
solo perk.scout | key ann scout => refused: Ann can forage only out in the wild, and at
""")

test_spending = stories("""
karma=1 | spend ann encourage for bob => ann.karma.paid-1 bob+encouraged=2@1440m
karma=1 | spend ann encourage for bob; check bob meat @ 5 => bob-encouraged bob:d8=7/7:pass
karma=2 | spend ann encourage for bob; spend ann encourage for bob => refused: Bob is already encouraged
karma=1 | hurt bob 20; spend ann encourage for bob => refused: Bob cannot see and hear Ann
karma=1 | spawn weak; fight ann z1; spend ann encourage for bob => refused: Bob cannot see and hear Ann
| spend ann encourage for bob => refused: That takes 1 Karma, and Ann has 0
| spend ann encourage => refused: That takes somebody else
cp=4 karma=1 | spend ann karma => ann.cp.paid-4 ann.karma+1
cp=3 | spend ann karma => refused: That takes 4 CP, and Ann has 3
karma=2 | bond ann bob 3; spend ann karma for bob => bond-drawn ann.karma+1
cp=5 | stock complications 3; spend ann complication => ann.cp.paid-5 complications-1
cp=5 | bond ann bob 3; spend ann karma for bob; spend ann bond for bob => ann.cp.paid-5 bond-renewed
flaw.addiction | spend ann dose => refused: There are no doses in the stores
flaw.addiction | wait 1d; stock doses 2; spend ann dose => doses-1 ann-craving
gear:axe | spend ann truer on axe => refused: There are no item improvements to spend
gear:axe cp=4 | work ann search @ 8 1; > improvement; > improvement; spend ann lighter on axe =>
    improvements-1 item_changed
gear:knife cp=2 | work ann search @ 8 1; > improvement; spend ann lighter on knife => refused: The knife
    cannot be made any lighter
gear:knife cp=2 | work ann search @ 8 1; > improvement; spend ann handier on knife => refused: The knife
    cannot be made any handier
cp=6 | hurt ann 5; set ann spirit 14 low; treat bob ann @ 8 3 => bob:d8=8/7:pass bob:d4=3 ?about-to-heal
    blood(2) spirit(4)
cp=4 | hurt ann 5; set ann spirit 9 low; treat bob ann @ 8 3; > spirit => ann.cp.paid-4 ann.spirit+1
    ann.blood+1
""")

test_posing = stories("""
perk.charismatic | pose ann honest @ 3 => ann:d8=3 ann+facade@1440m ann+flawless facade@3m facade-holds
perk.charismatic | pose ann neutral => refused: Ann really is Neutral
perk.charismatic | pose ann honest @ 3; pose ann neutral => ann-facade
perk.charismatic | key ann charismatic => refused: Put on a Vibe first
perk.charismatic | pose ann honest @ 3; key ann charismatic @ 4 => ability_used complications+1 ann:d8=4
    ann+facade=1@1440m ann+flawless facade@40m facade-holds
perk.charismatic | pose ann amicable @ 1; wait 1m; check bob perception against ann @ 4 5 => bob:d8=4
    ann:d8=5/5:pass taken-in
perk.charismatic | pose ann honest @ 1; wait 1m; check bob perception against ann @ 5 5 => bob:d8=6
    ann:d8=5/7:fail sees-through ann-facade
perk.charismatic | pose ann honest @ 1; check bob meat against ann @ 4 5 => bob:d8=4 ann:d8=5/5:pass
    wins-contest:ann
""")
