"""The data's language, and what must change in a model that was made for another."""

from typing import Any

from coref_zoo import corpora
from coref_zoo.finetuning.material import Split
from coref_zoo.lang import get_language
from coref_zoo.models.coref_model import CorefModel
from coref_zoo.pretrained import shipped_names
from coref_zoo.pretrained.saved import SavedModel, as_settings, read_saved
from coref_zoo.text.language import guess_language

_MULTILINGUAL = "zoo://multi"
_RUSSIAN = "zoo://ru"
# Parts that need a head, a lemma or a tag, which only the analyser of Russian supplies.
_ANALYSED_PAIRS = {
    *("head_match", "head_cosine", "gender_match", "number_match", "animacy_match"),
    *("both_pronouns", "both_proper", "antecedent_pronoun", "anaphor_pronoun", "direct_speech"),
}
_STRING_MATCHES = {"exact_match", "endpoint_match", "partial_match"}


def language_of(train: Split, model_languages: tuple[str, ...], given: str | None) -> str:
    """`xx` stands for one that is not registered."""
    if given:
        get_language(given).tokenizer()  # refuses a code that raw text could not be read in
        return given
    if named := corpora.language_of(train.paths[0]):
        return named
    if model_languages == ("xx",):
        return "xx"
    words = (word for document in train.documents for word in document.words[:300])
    if guess := guess_language(words):
        return guess
    usual, *others = model_languages
    enough = 0 if others else get_language(usual).words_to_recognise
    return "xx" if enough is not None and train.words >= enough else usual


def starting_model(model: SavedModel, language: str) -> SavedModel:
    """`model`, unless it cannot read the language: it has no encoder, or one for another alone."""
    if language == model.language or model.language == "xx":
        return model
    if not model.encoders or (language != "en" and _reads_only_english(model.encoders)):
        return read_saved(_RUSSIAN if language == "ru" else _MULTILINGUAL)
    return model


def _reads_only_english(encoders: list[str]) -> bool:
    """As far as the shipped models show. All but the English ones have multilingual encoders."""
    shipped = map(read_saved, shipped_names())
    return any(model.language == "en" and model.encoders == encoders for model in shipped)


def drop_russian_features(config: dict[str, Any], model: CorefModel) -> None:
    """Edits the config of `model`. Blanks take the features' places, so its weights still fit."""
    reader, settings = config["dataset_reader"], config["model"]
    reader["reanalyse"] = False
    settings["mention_embedders"] = [
        {"type": "blank", "size": built.output_dim} if built.needs else part
        for part, built in zip(settings["mention_embedders"], model.mention_embedders, strict=True)
    ]
    settings["pair_embedders"] = [
        _on_plain_words(as_settings(part), built.output_dim)
        for part, built in zip(settings["pair_embedders"], model.pair_embedders, strict=True)
    ]
    selector = as_settings(settings["candidate_selector"])
    if selector["type"] == "nearest_best_and_similar":
        # The bonus takes a capital for the sign of a name, which in German it is not.
        settings["candidate_selector"] = selector | {"lemmas": False, "name_bonus": 0}


def _on_plain_words(part: dict[str, Any], size: int) -> dict[str, Any]:
    if part["type"] in _ANALYSED_PAIRS:
        return {"type": "blank", "size": size}
    return part | {"lemmas": False} if part["type"] in _STRING_MATCHES else part
