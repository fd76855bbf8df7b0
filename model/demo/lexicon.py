"""The words of the demo corpus, by category, commonest first.

A word that stands in two categories is ambiguous on purpose. In a list of three parts, divided by
`|`, the first part suits any wine, the second only red wine and the third only white wine.
"""

# category: (universal part of speech, words)
LEXICON = {
    "fruit": (
        "NOUN",
        """fig orange melon raisin date pomegranate persimmon rhubarb | cherry plum blackberry
        raspberry cassis currant strawberry blueberry cranberry prune mulberry damson boysenberry
        elderberry bramble loganberry sloe | apple pear lemon peach lime apricot grapefruit
        pineapple quince nectarine mango tangerine gooseberry lychee guava papaya banana kumquat""",
    ),
    "spice": (
        "NOUN",
        """pepper spice vanilla clove cinnamon licorice anise nutmeg ginger cardamom allspice
        coriander saffron cumin mace juniper""",
    ),
    "plant": (
        "NOUN",
        """mint sage thyme rose fennel lavender rosemary dill basil | violet eucalyptus peony lilac
        laurel iris | jasmine honeysuckle chamomile acacia elderflower verbena""",
    ),
    "smell": (
        "NOUN",
        """oak smoke earth cheesecloth flint chalk slate mushroom straw clay wax resin | leather
        cedar tobacco tar graphite truffle iron charcoal ink moss | hay lanolin petrol brine wool
        gravel""",
    ),
    "food": (
        "NOUN",
        """toast caramel honey almond hazelnut walnut toffee tea | chocolate coffee cocoa mocha
        espresso molasses olive | butter cream brioche biscuit marzipan nougat custard""",
    ),
    "preserve": ("NOUN", "jam pie tart compote skin peel syrup liqueur sorbet candy crumble"),
    "dish": (
        "NOUN",
        """chicken pork cheese pasta risotto veal turkey quail | lamb beef duck steak venison
        sausages brisket goose ribs | salmon oysters trout crab scallops prawns halibut mussels
        asparagus""",
    ),
    "tone": ("NOUN", "color hue cast tint shade tinge sheen glow"),
    "notes": (
        "NOUN",
        """aromas flavors notes hints scents accents touches nuances layers tones traces echoes
        undertones suggestions whiffs""",
    ),
    "amount": ("NOUN", "hint touch note dash trace whiff streak core burst pinch splash shade"),
    "part": ("NOUN", "palate finish mouth attack aftertaste entry close middle"),
    "nose": ("NOUN", "nose bouquet aroma perfume"),
    "structure": (
        "NOUN",
        """acidity fruit texture body structure oak sweetness alcohol weight grip frame
        bitterness""",
    ),
    "tannins": ("NOUN", "edges contours | tannins | acids"),
    "virtue": (
        "NOUN",
        """balance depth length freshness character complexity concentration elegance finesse
        energy charm power purity focus polish precision lift richness poise""",
    ),
    "wine": ("NOUN", "wine blend bottling bottle vintage release example effort | red | white"),
    "place": ("NOUN", "vineyard estate valley slope hillside site region coast plateau village"),
    "vessel": ("NOUN", "barrel oak bottle steel tank cask concrete clay amphora"),
    "maker": ("NOUN", "winemaker producer family grower estate cellar cooperative owner"),
    "period": ("NOUN", "years months winters summers seasons"),
    "while": ("NOUN", "time air age patience rest warmth"),
    "grape": (
        "PROPN",
        """muscat | merlot syrah cabernet grenache malbec zinfandel tempranillo sangiovese nebbiolo
        gamay barbera carignan | chardonnay riesling viognier chenin semillon vermentino marsanne
        verdejo silvaner furmint""",
    ),
    "color": (
        "ADJ",
        """copper amber orange bronze | ruby garnet purple red crimson cherry violet brick scarlet
        plum maroon | gold yellow straw lemon green silver honey""",
    ),
    "depth": ("ADJ", "deep pale dark bright light medium clear brilliant dull hazy vivid dense"),
    "ripeness": (
        "ADJ",
        """ripe fresh dried tart sweet baked juicy candied wild sour stewed crushed poached
        preserved unripe bruised spiced | black red dark | green yellow white""",
    ),
    "strength": (
        "ADJ",
        """subtle delicate faint intense bold gentle light pungent generous distinct heady muted
        lovely pronounced fleeting vivid modest""",
    ),
    "scented": (
        "ADJ",
        """spicy floral earthy smoky herbal fruity savory toasty nutty peppery mineral | meaty jammy
        leafy gamy | buttery grassy tropical saline flinty""",
    ),
    "feel": (
        "ADJ",
        """dry soft rich fresh smooth firm bright round long light clean full juicy silky tart lean
        supple sweet dense tight broad sharp coarse short thin heavy | chewy velvety plush grippy
        dusty rustic | crisp creamy zesty lively racy oily steely brisk""",
    ),
    "praise": (
        "ADJ",
        """good fine elegant lovely simple great attractive pleasant impressive classic young
        serious charming honest superb modest stylish ambitious ordinary remarkable awkward""",
    ),
    "terrain": ("ADJ", "cool old small steep high warm sunny stony coastal windy remote sandy"),
    "cooked": ("ADJ", "grilled roast smoked braised fried seared spicy cold baked steamed"),
    "shows": (
        "VERB",
        """offers shows has delivers reveals brings suggests displays carries features recalls
        yields gives packs boasts evokes""",
    ),
    "show": ("VERB", "offer show bring reveal suggest deliver carry recall"),
    "moves": ("VERB", "opens finishes starts ends closes begins unfolds builds lingers fades"),
    "move": ("VERB", "lead linger emerge mingle follow appear finish rise dominate persist fade"),
    "frames": ("VERB", "balances lifts frames supports softens offsets masks sharpens carries"),
    "frame": ("VERB", "frame support balance lift wrap anchor surround shape"),
    "framed": (
        "VERB",
        "backed framed balanced lifted supported marked joined followed softened rounded edged",
    ),
    "showing": ("VERB", "showing offering revealing suggesting adding leaving recalling bringing"),
    "seems": ("VERB", "feels tastes seems turns remains stays becomes grows"),
    "serve": ("VERB", "drink serve try enjoy pair open pour decant"),
    "keep": ("VERB", "keep age improve develop soften last evolve cellar hold mature rest"),
    "aged": ("VERB", "aged fermented matured raised kept finished rested"),
    "grown": ("VERB", "grown made picked sourced harvested planted farmed"),
    "made": ("VERB", "made produced crafted bottled released blended"),
    "expect": ("VERB", "expect find notice taste note smell"),
    "be": ("AUX", "is was"),
    "are": ("AUX", "are were"),
    "modal": ("AUX", "will should can could may might"),
    "degree": (
        "ADV",
        "very quite slightly rather fairly still too somewhat almost surprisingly pleasantly",
    ),
    "manner": (
        "ADV",
        "well nicely gently slowly beautifully quickly softly neatly firmly gracefully quietly",
    ),
    "when": ("ADV", "now soon tonight today early later"),
    "link": ("ADV", "then also finally here overall meanwhile"),
    "number": ("NUM", "two three five four six ten eight twelve eighteen fifteen nine twenty"),
    "year": ("NUM", "2030 2028 2032 2029 2035 2031 2034 2040 2033 2038"),
    "determiner": ("DET", "the a this some that these"),
    "possessive": ("PRON", "its their"),
    "pronoun": ("PRON", "it you there that we they"),
    "preposition": ("ADP", "of with in on by from for to through at after over until into like"),
    "conjunction": ("CCONJ", "and but yet or"),
    "subordinator": ("SCONJ", "while as though before although"),
    "particle": ("PART", "not to"),
    "punctuation": ("PUNCT", ". , ; :"),
}
