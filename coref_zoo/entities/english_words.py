"""The closed classes of English, which stand in for a tagger."""


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


DETERMINERS = _set(
    "a an the this that these those some any no every each another both all either neither such "
    "several many most few other two three four five six seven eight nine ten"
)
PREPOSITIONS = _set(
    "about above across after against along among around as at before behind below beneath beside "
    "between beyond by despite down during for from in inside into like near of off on onto out "
    "outside over since than through throughout to toward towards under until up upon with within "
    "without"
)
CONJUNCTIONS = _set("and or but nor so yet because although though if unless while whether")
RELATIVES = _set("who whom whose which that where when why what how")
AUXILIARIES = _set(
    "am is are was were be been has have had do does did can could would shall should must 's 're"
)
ADVERBS = _set(
    "again too now then there here today tomorrow yesterday tonight away alone once twice also "
    "anyway anymore ever never not often soon later aside ahead instead either enough indeed "
    "forever together upstairs downstairs abroad forward goodbye afterwards always already"
)
WEEKDAYS = _set("monday tuesday wednesday thursday friday saturday sunday")
# Words that are whole noun phrases and name nothing.
PRO_FORMS = _set(
    "one ones someone somebody something anyone anybody anything everyone everybody everything "
    "nobody nothing none others 'em"
)
# After `her`, these may open a noun phrase or follow an object: `her back`, `her first`.
TWO_FACED = _set(
    "back home right left close past last next first best most more less very much well still "
    "even just only far long hard free safe happy sad angry awake asleep alive dead good fast "
    "early late open warm ready little many two three"
)
# Verbs whose object may be followed by another noun or a verb: `gave her flowers`, `let her go`.
TWO_OBJECTS = _set(
    "give gives gave given giving tell tells told telling show shows showed shown send sends sent "
    "offer offers offered bring brings brought buy buys bought hand handed lend lent teach teaches "
    "taught ask asks asked pay pays paid owe owed wish wished cost promise promised grant granted "
    "deny denied call calls called named make makes made making let lets letting help helps helped "
    "helping see sees saw seen seeing hear hears heard watch watched felt get gets got consider "
    "considered elected appointed earned won caused sold served"
)
# Nouns that seldom stand without an owner: `saw her mother`.
OWNED = _set(
    "own mother father brother sister son daughter husband wife parents family friend uncle aunt "
    "cousin boss dog cat hand head face eyes hair name life car house"
)
PARTICIPLES = _set(
    "become begun bought brought built caught come done drawn felt found gone grown heard held hit "
    "kept known left lost made meant met paid put read run said sent set shown sold spent stood "
    "taught thought told won worn"
)
PLURALS = _set("people children men women police folk cattle mice geese feet teeth data media")
SINGULARS = _set("series species news gas lens means headquarters")
