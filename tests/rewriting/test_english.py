import pytest

from coref_zoo.text.resolution import resolve
from tests.text.helpers import document_of, with_chains

CHANGED = [
    ("After {1 he} woke, {1 Max} rang {1 his} bank.", "After Max woke, Max rang Max's bank."),
    ("{1 Eva} walked {1 her} dog.", "Eva walked Eva's dog."),
    ("{1 Eva} left. We miss {1 her} again.", "Eva left. We miss Eva again."),
    ("{1 Eva} left. I gave {1 her} a map.", "Eva left. I gave Eva a map."),
    ("{1 Eva} left. I saw {1 her} son.", "… I saw Eva's son."),
    ("{1 Eva} left. I miss {1 her} very much.", "… I miss Eva very much."),
    ("{1 Eva} made {1 her} bed.", "Eva made Eva's bed."),
    ("{1 Eva} won. It is {1 hers}.", "Eva won. It is Eva's."),
    (
        "{1 Eva} rang {2 {1 her} uncle}. {2 He} fed {2 his} cow.",
        "Eva rang Eva's uncle. Eva's uncle fed Eva's uncle's cow.",
    ),
    ("{1 The barn (new in 1902)} shook. {1 It} stood.", "… The barn stood."),
    ("{1 Eva Lund, a vet,} came. We paid {1 her}.", "… We paid Eva Lund."),
    ("{1 The vet who came} left. We paid {1 her}.", "… We paid the vet."),
    ("I hired {1 a van.} {1 It} stalled.", "… The van stalled."),
    ("{1 The hens} fled. {1 They}'re shy.", "… The hens are shy."),
    (
        "{1 The hens} fled. {1 They}’ve hidden {1 their} eggs.",
        "… The hens have hidden the hens’ eggs.",
    ),
    ("{1 Max} left. {1 He}'s been ill.", "… Max has been ill."),
    ("{1 Max} left. {1 He}'s a vet.", "… Max is a vet."),
    ("{1 The men} left. Take {1 their} seats.", "… Take the men's seats."),
    ("{1 James} left. Take {1 his} seat.", "… Take James's seat."),
    ("{1 {2 The fox} and {3 the owl}} met. {1 They} talked.", "… The fox and the owl talked."),
    ("{1 Eva, Max and Jo} met. We saw {1 them}.", "… We saw Eva, Max and Jo."),
    ("{1 A vet} came. {1 Eva Lund} sat. {1 She} ate.", "… Eva Lund ate."),
    ("{1 Eva's} van stalled. {1 She} swore.", "… Eva swore."),
    ("{1 Owls} hunt. We like {1 them}.", "… We like owls."),
    ("{1 Italians} cook. We like {1 them}.", "… We like Italians."),
    ("{1 Acme Inc.} grew. We sold {1 it}.", "… We sold Acme Inc."),
    ('We saw {1 the film "Up"}. {1 It} ended.', '… The film "Up" ended.'),
    ("We sold {1 iPods}. {1 They} broke.", "… iPods broke."),
    ("{1 Max} left. STOP {1 HIM}!", "… STOP MAX!"),
    ("🙂  {1 The\r\nvet} left.\t{1 She}\xa0ran. \n", "🙂  The\r\nvet left.\tThe vet\xa0ran. \n"),
    ("{1 World War I} began. {1 It} lasted.", "… World War I lasted."),
    ("We read of {1 Charles I.} {1 He} fell.", "… Charles I fell."),
    ("We sold {1 the coal mine}. {1 It} flooded.", "… The coal mine flooded."),
    ("We chose {1 plan B.} {1 It} failed.", "We chose plan B. Plan B failed."),
    ("{1 The firm's founder, Ida Berg,} quit. {1 She} was 70.", "… Ida Berg was 70."),
    ("{1 Rival Vega Air} quit. We miss {1 it}.", "… We miss Vega Air."),
    ("{1 McDonald's} is big. We like {1 its} tea.", "… We like McDonald's tea."),
    ("We booked {1 our room}. {1 It} smelled.", "… Our room smelled."),
    ("I saw {1 the room being cleaned}. {1 It} smelled.", "… The room smelled."),
    ("{1 Two men} came. {1 They} sat.", "… The two men sat."),
    ("{1 The boys} came. Some of {1 them} ate.", "… Some of the boys ate."),
    ("{1 Ivan and Petra} hiked. {1 They both} fell.", "… Ivan and Petra both fell."),
    ("we thanked {1 zuri} as {1 she} won.", "we thanked zuri as zuri won."),
    ("{1 NORA} FIXED {2 THE GATE}. {1 SHE} OILED {2 IT}.", "… NORA OILED THE GATE."),
    ("We fixed {1 the **old gate}**. {1 It} shut.", "… The **old gate** shut."),
    ("We read {1 the novel 'Salt Road}'. {1 It} sold.", "… The novel 'Salt Road' sold."),
    ("<{1 PERSON}> rang. {1 He} swore.", "… <PERSON> swore."),
    ("Run {1 the `build` script}. {1 It} is slow.", "… The `build` script is slow."),
    ('"{2 {1 My} hat} is lost," said {1 Max}. We found {2 it}.', "… We found Max's hat."),
    ('{1 My aunt} came. "Sit," I said. {1 She} sat.', "… My aunt sat."),
    ("{1 Elizabeth} I ruled. {1 She} never wed.", "… Elizabeth I never wed."),
    ("{1 Vega Airlines} sold {1 its} jets.", "Vega Airlines sold Vega Airlines' jets."),
    ("{1 The __init__ method} runs. {1 It} ends.", "… The __init__ method ends."),
    ("{1 The Irishman} sat. We paid {1 him}.", "… We paid the Irishman."),
    ("{1 The March Hare} sat. We paid {1 him}.", "… We paid the March Hare."),
]
UNCHANGED = [
    "{1 The men} followed {1 them}.",
    "{1 Few voters} said {1 they} agree.",
    "{1 A lot of parents} said {1 they} agree.",
    "{1 Ida and Tom} came. The two of {1 them} ate.",
    "{1 Trade Minister Adam Roe} spoke. Then {1 she} left.",
    "{1 She} is {1 Ida Berg}.",
    "{1 The loop} ends. Print `{1 it}` now.",
    "We fixed {1 the **old gate} today. {1 It} shut.",
    "'{1 Your bike} is bent,' said Tom. 'I will mend {1 it},' said Ann.",
    "Pia: {1 My laptop} died.\nRaj: I can mend {1 it}.",
    "The roof {1 leaked}. {1 The leak} grew.",
    "The roof {1 leaked}. {1 It} upset us.",
    "{1 She} came and {1 she} went.",
    "{1 Eva} hurt {1 herself}.",
    "{1 I} am {1 Eva}, and {2 you} are {2 Max}.",
    "{1 Eva} sat. I gave {1 her} flowers.",
    "{1 Eva} sat. I brought {1 her} back.",
    "{1 Max} sat. {1 He}'d eaten. {1 He}'s finished.",
    "{1 The firm} grew. {1 They} are rich.",
    "{1 The hens} fled. {1 It} hid.",
    "{1 The hens} fled. I fed {1 them} all.",
    "{1 The van} is old, isn't {1 it}?",
    "{1 A pupil} knows {1 his} or {1 her} name.",
    "{1 Jo} sat. {1 He} ate and {1 she} drank.",
    "{1 This} is odd. {1 It} hums.",
    "{1 Every pupil} knows {1 his} name.",
    'Max said, "I lost {1 my hat}." {1 It} was red.',
    "{1 {2 His} wife} met {2 {1 her} husband}.",
]


@pytest.mark.parametrize(("marked", "expected"), CHANGED)
def test_replaced(marked, expected):
    document = with_chains(marked, "en")
    if expected.startswith("…"):
        last = document.tokens[document.sentence_starts[-1]]
        expected = document.text[: last.chars[0]] + expected[2:]
    assert resolve(document, "en") == expected


@pytest.mark.parametrize("marked", UNCHANGED)
def test_left_alone(marked):
    document = with_chains(marked, "en")
    assert resolve(document, "en") == document.text


def test_tokens_without_text():
    document = document_of("Eva did n't stay .", "She left .").with_clusters([[(0, 0), (5, 5)]])
    assert resolve(document, "en") == "Eva didn't stay. Eva left."
    assert resolve(document, "de") == "Eva didn't stay. She left."


def test_a_pronoun_in_two_chains_stays():
    document = with_chains("{1 Eva} met {2 Jo}. {1 {2 She}} left.", "en")
    assert resolve(document, "en") == document.text
