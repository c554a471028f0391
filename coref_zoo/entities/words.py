"""Titles, and English nouns that tell a gender. Russian words are lemmas."""


def _by_gender(masculine: str, feminine: str, either: str = "") -> dict[str, str | None]:
    groups = ((masculine, "Masc"), (feminine, "Fem"), (either, None))
    return {word: gender for words, gender in groups for word in words.split()}


TITLES = _by_gender(
    "mr mister sir lord king prince duke count baron father brother uncle monsieur herr signor "
    "господин г-н мистер сэр лорд месье король принц князь граф барон царь дядя",
    "mrs ms miss madam madame mme mademoiselle lady dame queen princess duchess countess baroness "
    "mother sister aunt frau signora госпожа г-жа миссис мисс леди мадам королева принцесса "
    "княгиня княжна графиня баронесса царица тетя",
    "dr doctor prof professor captain colonel major general president senator governor minister "
    "judge justice rev reverend доктор профессор капитан полковник генерал президент",
)
GENDERED_NOUNS = _by_gender(
    "man boy gentleman guy lad fellow father dad daddy papa son brother husband boyfriend uncle "
    "nephew grandfather grandpa grandson king prince duke lord sir emperor widower groom "
    "spokesman businessman monk",
    "woman girl lady gal lass mother mom mum mommy mamma daughter sister wife girlfriend aunt "
    "niece grandmother grandma granddaughter queen princess duchess madam empress widow bride "
    "spokeswoman businesswoman nun actress waitress maid mistress hostess",
)
# Titles that go with any other, and those that are one title.
KIN_TITLES = frozenset({"father", "mother", "brother", "sister", "uncle", "aunt", "дядя", "тетя"})
SAME_TITLES = {
    **dict.fromkeys(["mister", "monsieur", "herr", "signor", "г-н", "господин", "мистер"], "mr"),
    **dict.fromkeys(["madam", "madame", "mme", "frau", "signora", "миссис", "мадам"], "mrs"),
    **dict.fromkeys(["mademoiselle", "мисс"], "miss"),
    **dict.fromkeys(["ms", "г-жа", "госпожа"]),
    "doctor": "dr",
    "professor": "prof",
    "reverend": "rev",
}
