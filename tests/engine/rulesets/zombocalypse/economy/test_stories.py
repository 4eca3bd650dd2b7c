from tests.engine.rulesets.zombocalypse.stories import stories

test_learning = stories("""
search=3 | teach ann bob search @ 7 6 => ann:d8=7/7:pass bob:d8=7/7:pass has-the-knack
search=3 | teach ann bob search @ 6 6 => ann:d8=6/7:fail bob:d8=6/7:fail lesson-again
search=3 | teach ann bob search @ 6 7; sleep; teach ann bob search => refused: Bob needs no more lessons in
    Search
search=3 | fight; teach ann bob search => refused: Ann and Bob need to be together, and at peace
search=3 | hurt bob 20; teach ann bob search => refused: Bob is unconscious
cp=99 meat=12 | advance ann meat => refused: Meat is already a d12
cp=99 meat=10 | advance ann meat => ann.cp.paid-36 ann.meat+2
cp=99 perk.fit | advance ann fit => refused: Ann has Fit, so there is nothing to buy
cp=5 | advance ann fit => ann.cp.paid-5 ann+perk.fit ann.breath.max+2 ann.breath+2
cp=5 flaw.overweight | advance ann overweight => ann.cp.paid-5 ann-flaw.overweight ann.breath.max+1
    ann.breath+1 ann.speed+1 ann.encumbrance+2
cp=5 flaw.lone-wolf | advance ann ally => refused: A Lone Wolf has no Ally
| fight; advance ann search gift => ann.search+1
| advance ann search gift; endsession => ann.cp+1 bob.cp+1 diary-open
cp=4 search=1 | advance ann search; endsession => ann.cp+1 bob.cp+1 diary-open
| advance ann language Welsh gift => ann.language:welsh+1
| advance ann language gift => refused: Language is bought for one subject, written
| advance ann search bins gift => refused: Search takes no subject
| advance ann breath gift => ann.breath.max+1 ann.breath+1
| advance ann speed gift => ann.speed+1
perk.fit | advance ann fit gift => ann-perk.fit ann.breath.max-2 ann.breath.paid-2
| bond ann bob 3; advance ann ugly gift => ann+flaw.ugly ann.bob-1 bob.ann-1
| set ann speed 1 lame; advance ann slow gift => ann+flaw.slow ann.speed-1
cp=9 search=1 | endsession; diary cp ann on search; advance ann search; advance ann search => ann.cp.paid-6
    ann.search+1
solo cp=5 flaw.age=wit | advance ann age => refused: No amount of experience undoes Age
solo cp=5 flaw.klutz | advance ann klutz => ann.cp.paid-5 ann-flaw.klutz
""")

test_awards = stories("""
| award fight => award-shared
| award fight; award fight => refused: This game session has already earned that
| award idea => award-own
| award karma => ann.karma+1 bob.karma+1
| award karma 2 bob => bob.karma+2
| award prejudice ann bob => refused: Name who earned it
karma=3 | award prejudice ann => refused: Ann has spent no Karma, and the GM has no
karma=2 | stock complications 2; award prejudice ann => ability_used ?friction karma(1) complication(1)
karma=1 | stock complications 2; award prejudice ann; > karma => ann.karma+1
karma=3 | stock complications 2; award prejudice ann => ability_used complications-1
| kill ann; kill bob; award idea => refused: Name who earned it
| kill ann; kill bob; endsession =>
perk.fast-learner | endsession; > fast-learner @ 6 => ability_used complications+1 ann:d8=6/7:fail ann.cp+1
    bob.cp+1 diary-open
solo | .week => week-survived ann.cp+1 bob.cp+1 ?diary-choice karma(1) rumor(8) humanity(8)
""")

test_the_diary = stories("""
| endsession; diary karma ann => ann.karma+1
| stock complications 3; endsession; diary complication ann they slow down => diary-fact complications-1
| endsession; diary complication ann => refused: That would change nothing
| endsession; diary blood ann => refused: That would change nothing
| endsession; diary cp ann on fit => diary-cp
| endsession; diary relationship ann with bob => bond-gossip
| endsession; diary relationship ann => refused: Gossip takes two
flaw.illiteracy | endsession; diary relationship bob with ann => refused: Ann cannot read, and has no part
    in the diary
flaw.illiteracy | kill bob; endsession => ann.cp+1
solo karma=3 wit=12 | award karma 3; stock complications 6 / .week => week-survived ann.cp+1 bob.cp+1
    ?diary-choice complication(1) rumor(12) humanity(12)
solo karma=3 | award karma 3; stock complications 1 / .week => week-survived ann.cp+1 bob.cp+1 ?diary-choice
    rumor(8) humanity(8)
solo karma=2 | award karma 3 bob; set ann blood 19 hurt; stock complications 3 / .week => week-survived
    ann.cp+1 bob.cp+1 ?diary-choice karma(1) rumor(8) blood(8) complication(1)
solo karma=3 | award karma 3; set bob humanity 14 hard / .week; > humanity @ 2 => bob:d8=2 bob.humanity+2
solo wit=12 | .week; > rumor @ 12 => ann:d12=12 rumor+12
""")

test_work = stories("""
| hurt ann 20; work ann search => refused: Ann is in no state to work
| work ann mechanics @ 7 3 => ann:d8=7/7:pass ann:d4=3 building+3
| work ann electronics @ 7 3 => ann:d8=7/7:pass ann:d4=3 building+3
| work ann blades => refused: There is no skill called "blades"
| work ann area knowledge @ 7 1 => ann:d8=7/7:pass ann:d4=1 rumor+1
| stock rumor 3; buy ann scouting-run => rumor-3 has-a-lead
| stock rumor 2; buy ann scouting-run => refused: That takes 3 Rumor Points, and there are 2
| work ann carpentry @ 8 4; buy ann alarm => building-4 alarm+1
| work ann carpentry @ 8 4; buy ann brew => building-4 drink+1
perk.craftsman=traps | stock rumor 9; buy ann secure-area => rumor-9 has-a-lead
gear:knife | work ann carpentry @ 8 4; buy ann repair on knife => refused: The knife has lost 0 Durability
gear:blade | stock materials 2; alter ann machete dur 2 worn; .job mend @ 8 4 => ann:d8=8/7:pass ann:d4=4
    ~materials-1 item-mended item_changed
gear:blade | stock materials 2; alter ann machete dur 2 worn; .job mend @ 8 1 => ann:d8=8/7:pass ann:d4=1
    item-no-better
brewing=1 | stock food 3; .job brew @ 8 8 => ann:d8=9/7:pass ann:d8=8 food-1 drink+2
brewing=1 | stock food 3; .job brew @ 8 3 => ann:d8=9/7:pass ann:d8=3 brew-spoilt
| set ann breath 3 tired; .job rest @ 1 4 => ~ann:d8d8=4 ann.breath+4
| set ann spirit 9 low; set bob spirit 9 low; work ann acting for ann @ 8 => ann:d8=8/7:pass ann.spirit+1
| set ann spirit 9 low; set bob spirit 9 low; hurt bob 20; work ann acting @ 8 => ann:d8=8/7:pass
    ann.spirit+1
""")

test_cooking = stories("""
cooking=2 | work ann cooking @ 8 10 => ann:d8=10/7:pass ann:d10=10 ann+well-fed@1440m bob+well-fed@1440m
cooking=2 | work ann cooking @ 8 10; work ann cooking @ 8 10 => ann:d8=10/7:pass ann:d10=10
cooking=2 | work ann cooking poor @ 8 7 => ann:d8=10/7:pass ann:d10=7 ann+well-fed@1440m bob+well-fed@1440m
cooking=2 | work ann cooking poor @ 8 6 => ann:d8=10/7:pass ann:d10=6 ?which-dish palatable(2) filling(5)
cooking=2 | work ann cooking poor @ 8 2 => ann:d8=10/7:pass ann:d10=2
cooking=2 | work ann cooking poor @ 8 1 => ann:d8=10/7:pass ann:d10=1 ann.spirit-1 bob.spirit-1
cooking=2 | set bob spirit 14 low; work ann cooking @ 8 4 => ann:d8=10/7:pass ann:d10=4 bob.spirit+1
cooking=2 | set bob blood 19 hurt; work ann cooking @ 8 6; > blood => bob.blood+1
cooking=2 | set bob breath 9 tired; work ann cooking @ 8 3 => ann:d8=10/7:pass ann:d10=3 bob.breath+1
cooking=2 | stock food 3; .job cook @ 2 => ann:d8=4/7:fail meal-plain
solo cooking=2 | stock food 3; set bob spirit 9 low / .job cook @ 8 8 => ann:d8=10/7:pass ann:d10=8
    ann+well-fed@1440m bob+well-fed@1440m meal-stretched
solo cooking=2 | stock food 3; set bob spirit 9 low / .job cook @ 8 4 => ann:d8=10/7:pass ann:d10=4
    bob.spirit+1
""")
