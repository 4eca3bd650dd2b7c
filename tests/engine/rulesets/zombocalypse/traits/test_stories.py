from tests.engine.rulesets.zombocalypse.stories import stories

test_keys = stories("""
perk.fit | set ann breath 2 tired; key ann fit @ 1 5 => ability_used complications+1 ann:d8d8=5 ann.breath+5
perk.fit karma=1 | set ann breath 2 tired; key ann fit karma @ 5 => ability_used ann.karma.paid-1 ann:d8=5
    ann.breath+5
perk.pack-mule | key ann pack mule @ 3 => ability_used complications+1 ann:d8=3 ann+unburdened@180m
perk.cheerful | key ann cheerful for bob => ability_used complications+1 bob+cheered@1440m
perk.cheerful | key ann cheerful => refused: Name somebody else who can see and hear Ann
perk.cheerful | hurt bob 20; key ann cheerful for bob => refused: Name somebody else who can see and hear
    Ann
perk.cheerful | key ann cheerful for ann => refused: Name somebody else who can see and hear Ann
perk.scout | key ann scout @ 3 => ability_used complications+1 ann:d3=3
perk.scout | fight; key ann scout => refused: Ann can forage only out in the wild, and at
perk.sneaky | key ann sneaky @ 8 => ability_used complications+1 ann:d8=8/7:pass lips-half
perk.fasting | key ann fasting; wait 2d; key ann fasting => refused: Ann cannot fast again before day 4
perk.fasting | key ann fasting; wait 3d; key ann fasting => ability_used complications+1
    ann+fasting@1440m fasts
perk.charismatic wit=12 | check ann first-aid using wit spend charismatic @ 2 8 => ability_used
    complications+1 ann:d12d8=8/7:pass
perk.pretty karma=1 | check ann deceit @ 2 => ann:d8=2/7:fail ?check-fails-for-now reroll(1) pretty(1)
    pretty-karma(1)
perk.pretty | check ann deceit tn 9 @ 2 => ann:d8=2/9:fail
perk.pretty karma=1 | stock complications 6; check ann persuasion @ 2; > pretty-karma @ 7 => ability_used
    ann.karma.paid-1 ann:re-d8=7/7:pass
perk.nerves-of-steel | set ann spirit 12 low; scare child ann @ 2; > nerves-of-steel => ability_used
    complications+1 ann.spirit+1
perk.nerves-of-steel | scare surprised ann @ 2 => ann:d8=2/7:fail ann.spirit-5
perk.fearless | .lose 2 => ann.spirit-2
flaw.coward | stock complications 2; scare child ann @ 2 => ann:d8=0/7:fail ?shaken coward(1)*
    coward-karma(1)*
flaw.coward | stock complications 2; scare child ann @ 2; > coward => ability_used complications-1
    ann+panicking@1m ann.spirit-2
flaw.klutz | stock complications 2; key ann klutz risky karma => ability_used ann.karma+1
flaw.klutz | fight; key ann klutz => ability_used ann.karma+1
flaw.addiction meat=12 | stock doses 2; key ann addiction @ 9 => ability_used ann.karma+1 doses-1
    ann:d12=7/7:pass ann+reeling@120m
flaw.addiction | key ann addiction @ 8; > no => ann:d8=6/7:fail ann+reeling@120m
    ann.breath-2 ?about-to-bleed absorb-karma(1)
flaw.addiction | key ann addiction @ 8; > no; > no => ann.blood-2
flaw.klutz | key ann => refused: Ann can call on klutz
""")
