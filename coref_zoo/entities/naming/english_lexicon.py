"""English words that tell where a name starts and ends, and whose it is."""

from coref_zoo.entities.words import GENDERED_NOUNS, TITLES


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# They stay before a lone name, which they tell from another's: `Mrs. Lund`, `Aunt Polly`.
HONORIFICS = _set(
    "mr mister mrs ms miss mx master madam madame mme mademoiselle mlle monsieur herr frau signor "
    "signora dr doctor prof professor sir dame lord lady king queen prince princess duke duchess "
    "count countess baron baroness emperor empress pope saint father mother brother sister uncle "
    "aunt captain colonel major general"
)
# Offices and trades. Whatever precedes one in a person's name goes with it.
ROLES = (
    frozenset(TITLES)
    | HONORIFICS
    | _set(
        "premier chancellor secretary mayor ambassador envoy commissioner councillor councilman "
        "councilwoman congressman congresswoman representative rep sen gov gen lt col sgt capt "
        "adm det supt insp fr hon mp speaker leader chairman chairwoman chair chief director "
        "executive officer ceo cfo cto coo founder cofounder owner manager head boss treasurer "
        "spokesman spokeswoman spokesperson attorney prosecutor lawyer counsel sheriff inspector "
        "detective constable superintendent sergeant lieutenant corporal private commander admiral "
        "agent archbishop bishop cardinal pastor rabbi imam principal coach editor reporter "
        "correspondent journalist author writer poet novelist artist painter singer musician actor "
        "actress producer host star analyst economist scientist researcher engineer architect "
        "designer nurse surgeon teacher student pilot driver striker midfielder defender "
        "goalkeeper quarterback champion candidate nominee activist billionaire investor democrat "
        "republican cousin neighbour neighbor friend colleague witness defendant suspect victim"
    )
)
# They are also surnames and given names.
ALSO_NAMES = _set("king prince duke lord judge justice major bishop pope head singer driver star")
# What an organization, a place or a work is: `the Dutch company Philips`.
KINDS = _set(
    "company firm business group rival competitor partner supplier customer client contractor "
    "subsidiary parent unit owner operator retailer manufacturer producer developer publisher "
    "broadcaster insurer lender regulator watchdog carrier airline miner brewer conglomerate giant "
    "startup charity consultancy vendor distributor provider agency chain brand band club"
)
# They open a sentence before a name that they are no part of: `Poor Tom`, `Nearby Leeds`.
EPITHETS = _set(
    "poor dear old young little good former late fellow veteran nearby neighbouring neighboring "
    "troubled struggling ailing embattled even only both meanwhile yesterday today then now still "
    "smaller larger bigger longtime onetime loyal honest"
)

MODALS = _set("can ca could will wo would shall should may might must ought")
PAST = _set(
    "was had did ate awoke beat became began bent bet bit blew bought broke brought built came "
    "caught chose cost crept cut dealt drank dreamt drew drove dug fed fell felt fled flew forgave "
    "forgot fought found froze gave got grew heard held hid hit hung hurt kept knelt knew laid "
    "learnt led left lent let lit lost made meant met overheard paid put quit ran rang read rode "
    "rose said sang sank sat saw sent set shook shot shut slept slid sold sought spent split spoke "
    "spread stole stood struck stuck swam swept swore swung taught thought threw told took tore "
    "understood went wept withdrew woke won wore wrote"
)

_MASCULINE = _set(
    "aaron abdul abraham adam ahmed alan albert alberto alexander alexei alfred anders andre "
    "andrei andrew andy anthony anton antonio antony arthur barack barry ben benjamin bernard bill "
    "billy bob boris brad brandon brian bruce bruno carl carlos charles christopher colin craig "
    "dan daniel darren dave david dennis derek dick diego dmitri dominic donald doug douglas "
    "duncan ed eddie edgar edmund eduardo edward edwin emmanuel eric erik ernest ethan eugene "
    "felix fernando francesco francisco frank franz fred frederick friedrich gabriel gary gavin "
    "geoffrey george gerald gilbert giovanni giuseppe gordon graham greg gregory hans harold harry "
    "hassan hector henri henry herbert howard hugh hugo ian ibrahim igor isaac ivan jack jacob "
    "jacques jake james jason javier jeff jeffrey jeremy jim jimmy joe joel johan johann john "
    "johnny jon jonas jonathan jorge jose joseph josh joshua juan julian justin karl keith ken "
    "kenneth kevin kurt kyle larry lars lawrence leo leon leonard lewis liam louis luca lucas luis "
    "luke malcolm manuel marc marco marcus mario mark martin matt matthew maurice michael miguel "
    "mike mikhail mohamed mohammed muhammad nathan neil nicholas nick nicolas nigel nikolai noah "
    "norman oleg oliver omar oscar otto owen pablo paolo patrick paul pavel pedro pete peter phil "
    "philip pierre rafael rahul raj ralph ramon raymond ricardo richard rick rob robert roberto "
    "roger ron ronald roy rupert russell ryan samuel scott sean sebastian sergei simon stanley "
    "stefan stephen steve steven stuart ted theodore thomas tim timothy todd tom tomas tommy tony "
    "trevor victor viktor vincent vladimir walter warren wayne wilhelm william wolfgang yuri"
)
_FEMININE = _set(
    "abigail ada agatha agnes aisha alexandra alice alicia alison amanda amelia amy ana angela "
    "anita ann anna anne annie astrid audrey barbara beatrice becky bella beth betty brenda "
    "bridget carla carmen carol caroline carolyn catherine cathy cecilia charlotte chloe christina "
    "christine cindy claire clara claudia cynthia daisy deborah debbie denise diana diane donna "
    "dora doris dorothy edith edna eileen elaine eleanor elena eliza elizabeth ella ellen elsa "
    "emily emma erica erin esther ethel eva eve fatima fiona florence frances gertrude gina gloria "
    "grace greta hannah harriet heather heidi helen helena hillary holly ida ingrid irene irina "
    "isabel isabella jacqueline jane janet janice jenna jennifer jenny jessica jill joan joanna "
    "josephine joyce judith judy julia julie karen kate katherine kathleen kathy katie laura "
    "lauren leah lena lily linda lisa liz louisa louise lucia lucy lydia mabel maggie margaret "
    "maria marie marilyn marina marta martha mary matilda maya megan melanie melissa mia michelle "
    "miriam molly monica nadia nancy naomi natalia natalie natasha nicole nina nora olga olivia "
    "pamela patricia paula peggy penelope petra phoebe pia polly priya rachel rebecca rita rosa "
    "rose ruth sally samantha sandra sara sarah sharon sheila sofia sonia sophia sophie stella "
    "stephanie sue susan suzanne svetlana sylvia tanya tatiana teresa theresa tina ursula valerie "
    "vanessa vera veronica victoria violet virginia wendy yvonne zoe"
)
# Only those that nearly always tell a gender: no Alex, Jamie or Andrea.
GIVEN_NAMES = dict.fromkeys(_MASCULINE, "Masc") | dict.fromkeys(_FEMININE, "Fem")


def is_role(word: str) -> bool:
    """`word` is in lower case, as below."""
    return word in ROLES or word in GENDERED_NOUNS


def is_kind(word: str) -> bool:
    return word in KINDS or word.endswith(("maker", "builder"))
