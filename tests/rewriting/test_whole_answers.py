"""The default edits of a result, where the chains' types and the text's speakers matter too."""

import pytest

from tests.entities.helpers import marked_result


@pytest.mark.parametrize(
    ("marked", "types", "ending"),
    [
        ("{1 World War I} began. {1 It} lasted long.", ["other"], "World War I lasted long."),
        (
            "{1 The crown} passed to {2 Charles} I. {2 He} lost {1 it}.",
            ["other", "person"],
            "Charles I lost the crown.",
        ),
        (
            '"{1 {2 My} laptop} died," said {2 Pia}. "I can repair {1 it}," said Raj.',
            ["person", "other"],
            "Pia's laptop,\" said Raj.",
        ),
        (
            "{1 The company's founder, Ida Berg,} resigned. {1 She} was 70.",
            ["person"],
            "Ida Berg was 70.",
        ),
        (
            "{1 Rival Kestrel Auto} declined to comment on {1 its} offer.",
            ["organization"],
            "on Kestrel Auto's offer.",
        ),
        (
            "We booked {1 our room}. {1 It} was dirty. Nobody checked {1 the room being cleaned}.",
            ["place"],
            "Our room was dirty. Nobody checked the room being cleaned.",
        ),
        ("We chose {1 plan B.} {1 It} was cheap.", ["other"], "Plan B was cheap."),
        ("we thanked {1 greta} as {1 she} fixed the tap.", ["person"], "as greta fixed the tap."),
        (
            "{1 Ivan and Petra} went hiking. {1 They both} got blisters.",
            ["person"],
            "Ivan and Petra both got blisters.",
        ),
        ("{1 Acme} grew. Then {1 they} hired us.", ["organization"], "Then Acme hired us."),
        ("{1 Acme} grew. {1 They}'ll pay.", ["organization"], "Acme will pay."),
        ("{1 Acme} grew. Now {1 they} hire.", ["organization"], "Now they hire."),
        ("{1 Acme} grew. {1 They} were rich.", ["organization"], "They were rich."),
        ("{1 Eva} said {1 she}'d never go.", ["person"], "Eva would never go."),
        ("{1 Eva} said {1 she}’d left.", ["person"], "Eva had left."),
        ("{1 Eva} said {1 she}'d come.", ["person"], "she'd come."),
        (
            "{1 NORA} FIXED {2 THE GATE}. {1 SHE} OILED {2 IT}.",
            ["person", "other"],
            "NORA OILED THE GATE.",
        ),
    ],
)
def test_english_replacements(marked, types, ending):
    assert marked_result(marked, types=types).resolved.endswith(ending)


@pytest.mark.parametrize(
    ("marked", "ending"),
    [
        (
            "Допросили {1 журналиста Олега Тихонова (Oleg Tikhonov)}. Посылку прислали {1 ему}.",
            "прислали Олегу Тихонову.",
        ),
        (
            "{1 Сама посылка} пришла в июле. В {1 ней} оказался журнал.",
            "В посылке оказался журнал.",
        ),
        ("{1 НИНА} УШЛА ДОМОЙ. МЫ ЗВОНИЛИ {1 ЕЙ}.", "МЫ ЗВОНИЛИ НИНЕ."),
    ],
)
def test_russian_replacements(marked, ending):
    assert marked_result(marked, "ru").resolved.endswith(ending)


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("en", "{1 Few voters} said {1 they} trust the mayor."),
        ("en", "{1 Ida and Tom} came. The two of {1 them} ate."),
        ("en", '{1 Trade Minister Adam Roe} ordered a review. "It is late," {1 she} said.'),
        ("ru", "{1 Яндекс} — {1 российская компания}. {1 Она} основана в 1997 году."),
        ("ru", "{1 Многие избиратели} сказали, что {1 они} доверяют мэру."),
    ],
)
def test_what_stays(language, marked):
    result = marked_result(marked, language, edit_threshold=0.0)
    assert result.resolved == result.text
