from tests.engine.rulesets.zombocalypse.stories import stories

test_bonds = stories("""
| bond ann bob => bond-begun
| bond ann bob; wait 7d; endsession => bond-of-1 ann.bob+1 bob.ann+1 ann.cp+1 bob.cp+1 diary-open
| bond ann bob; wait 7d; endsession; wait 21d; endsession; endsession => ann.cp+1 bob.cp+1 diary-open
| bond ann bob; wait 7d; endsession; bond ann bob => bond-begun
| bond ann bob 1; bond ann bob; bond ann bob end; bond ann bob => bond-begun
| bond ann bob 1; bond ann bob; wait 13d; endsession; endsession => ann.cp+1 bob.cp+1 diary-open
| bond ann bob 2; bond ann bob end => ann.bob-2 bob.ann-2 ann.humanity-2
| bond ann bob 2; bond ann bob 0 => ann.bob-2 bob.ann-2
| bond ann bob; endsession; diary relationship ann with bob; wait 1d => bond-of-1 ann.bob+1 bob.ann+1
    time-is
| bond ann bob; wait 7d; kill bob; endsession => ann.cp+1 diary-open
| wait 7d; endsession => ann.cp+1 bob.cp+1 diary-open
| .bond 5 => ann.bob+3 bob.ann+3
| set bob humanity 5 hard; .bond 3 => ann.bob+2 bob.ann+2
solo | bond ann bob 1 => refused: Only a GM sets a bond by hand
solo | .days 7; .week; > karma; .days 13; .week; > rumor; .week => week-survived ann.cp+1 bob.cp+1
    ?diary-choice karma(1) humanity(8)
solo | .days 7; .week; > karma; .days 14; .week; > rumor; .week => bond-of-2 ann.bob+1 bob.ann+1
    week-survived ann.cp+1 bob.cp+1 ?diary-choice karma(1) humanity(8)
solo | .days 6; .week; > karma; .days 2 =>
""")

test_frights = stories("""
| scare surprised ann penalty 1 loss 2 @ 7 => ann:d8=6/7:fail ann.spirit-2
| bond ann bob 2; scare loved-one-risen ann about bob @ 8 => ann:d8=6/7:fail ?check-fails bond(1)
| hurt ann 20; scare horde ann => refused: That would shake nobody here
| scare horde ann loss 15 @ 2 => ann:d8=2/7:fail ann.spirit-15 gives-up left_play
karma=1 | scare horde ann loss 15 @ 2; > no => ?about-to-give-up steady(1)
karma=1 | scare horde ann loss 14 @ 2; > no => ?about-to-lose-spirit steady(1)
option:fear-cap | scare horde ann @ 2 => ann:d8=2/7:fail ann.spirit-3
option:fear-cap | scare horde ann @ 5 => ann:d8=5/7:fail ann.spirit-2
flaw.phobia | scare phobia @ 8 => ann:d8=8/7:pass ?cannot-look-away scream(3)*
flaw.phobia | scare phobia @ 8; > no => ann+terrified@60m
flaw.phobia | scare phobia @ 8; > scream @ 2 => screams :d12=2 zombies_drawn+2 noise-draws
flaw.phobia | scare phobia loss 14 @ 2 => ann:d8=2/7:fail ann.spirit-14 gives-up left_play
flaw.phobia | stock complications 1; key ann phobia @ 8 2 => ability_used complications-1 ann:d8=8/7:fail
    ann.spirit-1 ann+panicking@1m screams :d12=2 zombies_drawn+2 noise-draws
flaw.phobia | stock complications 1; set ann spirit 1 low; key ann phobia @ 8 => ability_used
    complications-1 ann:d8=8/7:fail ann.spirit-1 gives-up left_play
flaw.addiction | wait 1d; scare horde ann @ 7 => ann:d8=7/7:pass
solo flaw.phobia | .venture @ 2 => ~ann:d3=2
solo flaw.phobia | .venture @ 1 6 => ~ann:d3=1 phobia-met ann:d8=6/7:fail ann.spirit-1 ?cannot-look-away
    scream(3)*
solo | .stagnate @ 2 => ~ann:d8=2/7:fail ann.spirit-1
| .stagnate @ 2 => ann:d8=2/7:fail ann.spirit-1
solo perk.fearless | set ann spirit 9 low / .shake child @ 2 => ann:d8=2/7:fail ann.spirit-1
solo perk.fearless flaw.phobia | set ann spirit 8 low / .shake child @ 2 => ann:d8=2/7:fail
    ?about-to-lose-spirit fearless(1)
| set ann humanity 1 hard; .lose 4 => ann.spirit-2
| spawn raider; spawn weak; kill r1 by z1 =>
| side bob npc; spawn weak; kill bob by z1 =>
| bond ann bob 1; side bob npc; spawn weak; kill bob by z1 @ 8 => ann:d8=7/7:pass ann.spirit-1
| spawn raider; kill bob by r1 =>
""")

test_deeds = stories("""
karma=1 | set ann humanity 18 kind; deed burial ann => ann.humanity+1 ann.karma.max+1 ann.karma+1
karma=1 | set ann humanity 10 hard; deed kill-infected ann => ann.humanity-1 ann.karma.max-1
    ann.karma.paid-1
| set ann humanity 10 hard; deed kill-infected ann => ann.humanity-1 ann.karma.max-1
| bond ann bob 2; deed rescue ann victim bob => ann.humanity+2
| bond ann bob 1; deed kill-infected ann victim bob => ann.humanity-1 ann.humanity-2
| deed murder ann victim bob => ann.humanity-3
| bond ann bob 1; kill bob by ann => ann.spirit-1 ann.humanity-2
option:socialising | deed socialise ann @ 7 => ann:d8=7/7:pass ann.humanity+1
""")

test_comforts = stories("""
| set ann spirit 9 low; comfort music => ann.spirit+2
| set ann spirit 14 low; comfort drink => ann.spirit+1 ann+tipsy@60m
| comfort drink => refused: That would do nobody any good
| set ann spirit 9 low; comfort journal => ann.spirit+1
| set ann spirit 9 low; comfort hope called dawn; comfort hope called dawn => ann.spirit+1
| set ann spirit 5 low; comfort media 9 => ann.spirit+9
flaw.illiteracy | comfort reading ann => refused: Ann cannot read
option:fear-cap acting=3 | set ann spirit 9 low; work ann acting @ 8 => ann:d8=11/7:pass ann.spirit+2
option:fear-cap acting=3 | set ann spirit 9 low; work ann acting @ 8; work ann acting @ 8 =>
    ann:d8=11/7:pass
option:fear-cap | set ann spirit 9 low; work ann acting @ 7; work ann acting @ 8 => ann:d8=8/7:pass
    ann.spirit+1
| set ann spirit 9 low; work ann acting @ 6 => ann:d8=6/7:fail
| set ann spirit 7 low; stock books 1; .evening @ 2 => ~ann:d8=2/7:fail books-1 ann.spirit+1
| set ann spirit 7 low; stock drink 1; .evening @ 2 => ~ann:d8=2/7:fail drink-1 ann.spirit+2 ann+tipsy@120m
| set ann spirit 7 low; hurt ann 20; stock drink 1; .evening =>
acting=3 | set ann spirit 9 low; set ann breath 0 tired; .evening @ 8 => ~bob:d8=8/7:pass ann.spirit+1
""")

test_companions = stories("""
flaw.lone-wolf | companion dependent Pip of ann => refused: A Lone Wolf has no dependent
| bond ann bob 3; companion dependent Bob of ann => ann+flaw.dependent ann.humanity+1
flaw.dependent | companion dependent Bob of ann => ann+flaw.dependent ann.bob+2 bob.ann+2
perk.ally | companion ally Bob of ann => ann+perk.ally ann.bob+1 bob.ann+1
perk.ally | companion ally Bob of ann; kill bob => ann.spirit-1 ann.humanity-1 ann-perk.ally
perk.ally | companion ally Bob of ann; side bob npc; key ann ally => ability_used complications+1
flaw.troubled-sleep | companion dependent Bob of ann; kill bob => ann.spirit-2 ann.humanity-1
    ann-flaw.dependent ann+flaw.slow-learner
flaw.lecherous | wait 7d; advance ann lecherous gift => ann-flaw.lecherous ann-lonely
flaw.lecherous | wait 7d; comfort company => ann-lonely
| advance ann lecherous gift; wait 7d => time-is
| advance ann lecherous gift; wait 8d => ann+lonely time-is
""")
