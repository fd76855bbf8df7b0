"""The phrases of the demo corpus. Each rule lists its alternatives, commonest first.

`NAME` is another rule and `<name>` any word of a category. Anything else is that very word, written
`word/category` if the lexicon has it twice. A `?` at the end leaves the part out half of the time.
"""

# The sentences of a note in order, each with the chance that a note has it.
OUTLINE = (
    ("ORIGIN", 0.35),
    ("LOOK", 0.45),
    ("SMELL", 0.85),
    ("TASTE", 1.0),
    ("TASTE", 0.2),
    ("ENDING", 0.55),
    ("VERDICT", 0.3),
    ("ADVICE", 0.45),
)

RULES = {
    "ORIGIN": """this <wine> is <grown> from a <terrain> <place> .
        | <aged> in <vessel> for <number> months , THE_WINE is FEEL .
        | the <maker> has/shows <made> a PRAISE <grape> from this <terrain>? <place> .
        | <grape> and <grape> from a <terrain> , <terrain> <place> <show> <virtue> and <virtue> .
        | <grown> on a <terrain> <place> , it <be> <aged> in <vessel> and <vessel> .
        | a <praise> <wine> of <grape> , <made> by a <terrain>? <maker> .""",
    "LOOK": """THE_WINE <shows> a COLOR <tone> .
        | COLOR in <tone> , THE_WINE <moves> with SCENTS .
        | a COLOR <tone> , with a <amount> of <color> .
        | the <tone> is COLOR .
        | it is <depth> , with a <color> <tone> that/pronoun turns <color> with age/while .
        | <depth> <color> to/preposition <color> .""",
    "SMELL": """SCENTS <move> on the <nose> .
        | the <nose> <shows> SCENTS TRAILER? .
        | THE_WINE <moves> with SCENTS .
        | <scented> and <scented> , it <shows> THINGS .
        | with <while> , SCENTS <move> <manner>? .
        | there is A_TOUCH on the <nose> , then THINGS .
        | SCENTS <are> <framed> by A_TOUCH .
        | you <modal> <expect> THINGS , <subordinator> the <nose> is <degree> <scented> .
        | <degree> <scented> on the <nose> , like THING .""",
    "TASTE": """the <part> is FEEL , with SCENTS .
        | FEEL , THE_WINE <shows> THINGS <framed> by FRAME .
        | on the <part> , <feel> <tannins> <frame> SCENTS .
        | it <seems> FEEL in the <part> TRAILER .
        | <feel> <structure> <frames> the FRUIT <notes> , while FRUIT and THING <move> .
        | SCENTS <are> <manner>? <framed> by FRAME .
        | the <tannins> are FEEL , but the <structure> <seems> <degree>? <feel> .
        | <link> , A_TOUCH <frames> its <feel>? <structure> .
        | expect THINGS over FRAME .
        | these <notes> <show> <virtue> , and they <move> into a <feel> <part> .""",
    "ENDING": """the finish/part is FEEL TRAILER? .
        | it <moves> <manner>? with A_TOUCH .
        | FRUIT and THING <move> through the <feel> finish/part .
        | a <feel> , <scented> <part> <shows> <praise> <virtue> .
        | the <tannins> finish/move <feel> , <showing> A_TOUCH .
        | A_TOUCH <moves> <manner> at the <part> .""",
    "VERDICT": """this is a PRAISE <wine> with <praise>? <virtue> .
        | a PRAISE <grape> that/pronoun <shows> <virtue> and <virtue> .
        | it <shows> <praise> <virtue> for a <praise>? <wine> from this <place> .
        | not very <feel> , but <praise> : we find some <virtue> here .
        | <link> , THE_WINE <seems> PRAISE ; its <virtue> is <praise> .""",
    "ADVICE": """<serve> it? with DISHES .
        | <serve> <when> or through <year> .
        | it <modal> <keep> <manner>? for <number> <period> .
        | <serve> from <year> , after <number> <period> in <vessel> .
        | the <tannins> <modal> <keep> with <while> , but you <modal> <serve> it <when> .
        | a <praise> <wine> to/particle <serve> with DISHES , or keep until <year> .""",
    "THE_WINE": "this <wine> | it | this <praise>? <grape> | the <wine> | this <feel> <wine>",
    "COLOR": "<depth> <color> | <color> | <degree> <depth> <color>",
    "FEEL": """<feel> and <feel> | <degree>? <feel> | <feel> , <feel> and <scented>
        | <feel> but <degree>? <feel> | <feel> yet <praise>""",
    "PRAISE": "<praise> | <degree> <praise> | <praise> , <feel> | <scented>",
    "FRAME": "<feel> <structure> | <feel> <tannins> | <feel> <tannins> and <feel> <structure>",
    "SCENTS": """<strength>? <notes> of THINGS | THINGS <notes>
        | <ripeness> <fruit> and THING <notes>
        | <strength> , <scented> <notes> | <scented> <notes> of THINGS""",
    "A_TOUCH": """a <amount> of THING | a <strength> <amount> of THING | a <scented> note/amount
        | some THING""",
    "THINGS": """FRUIT and THING | FRUIT , FRUIT and THING | THING and THING | THING
        | FRUIT , THING , THING and THING""",
    "THING": "FRUIT | <smell> | <spice> | <food> | <plant> | COMPOUND | <scented> <smell>",
    "FRUIT": "<fruit> | <ripeness> <fruit> | <fruit> <preserve>?",
    "COMPOUND": """black pepper | dried <plant> | dark/depth chocolate | sweet/ripeness <spice>
        | white/ripeness pepper | orange/fruit peel | old <smell> | warm <food>""",
    "TRAILER": """, with A_TOUCH | , <showing> THINGS | , <framed> by FRAME
        | , with <praise> <virtue>""",
    "DISHES": """<cooked> <dish> | <dish> or <cooked>? <dish> | <dish> and <plant>
        | <fruit> tart/preserve""",
}
