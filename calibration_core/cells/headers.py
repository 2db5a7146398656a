"""What a header's words say about its column. The cells have to confirm it."""

from functools import lru_cache

from calibration_core.cells.text import plain, unaccented
from calibration_core.regexes import regex

CAMEL_HUMP = regex(r"(?<=[a-z])(?=[A-Z])")
_WORD = regex(r"[^\W\d_]+|[%#]")
_LONGEST_HEADER = 200
# Chinese, Japanese and Korean headers put no spaces between their words.
_UNSPACED = {
    **dict.fromkeys(("概率", "機率", "確率", "확률", "置信度"), "probability"),
    **dict.fromkeys(("结果", "結果", "결과"), "result"),
    **dict.fromkeys(("实际", "實際", "実際", "真实", "실제"), "actual"),
    **dict.fromkeys(("预测", "預測", "予測", "예측"), "predicted"),
}


@lru_cache(maxsize=1024)  # Every kind, and every guess at a layout, asks about the same headers.
def header_words(header: str) -> frozenset[str]:
    """
    >>> sorted(header_words("Democrat_WinProbability (%)")), sorted(header_words("result1"))
    (['%', 'democrat', 'probability', 'win'], ['result'])
    """
    spaced = CAMEL_HUMP.sub(" ", header[:_LONGEST_HEADER])
    if not spaced.isascii():
        for word, english in _UNSPACED.items():
            spaced = spaced.replace(word, f" {english} ")
    return frozenset(_WORD.findall(unaccented(plain(spaced))))


def vocabulary(words: str) -> frozenset[str]:
    return frozenset(words.split())


PROBABILITY = vocabulary("""probability probabilities prob probs proba p pr confidence conf credence
    likelihood chance chances certainty conviction sure odds wahrscheinlichkeit konfidenz sicherheit
    probabilite confiance probabilidad confianza probabilita probabilidade confianca kans
    waarschijnlijkheid sannolikhet sandsynlighed sannsynlighet prawdopodobienstwo
    pravdepodobnost todennakoisyys вероятность""")
PERCENT = vocabulary("% percent percentage pct prozent")
PREDICTION = vocabulary("""prediction predictions predicted pred forecast forecasts guess call pick
    bet vorhersage prognose prevision prediccion previsione previsao voorspelling""")
OUTCOME = vocabulary("""outcome outcomes resolution result results correct happened happen occurred
    true truth right ergebnis eingetreten richtig ausgang resultat resultado risultato esito
    uitkomst resultaat utfall wynik vysledek tulos результат исход""")
MAYBE_OUTCOME = vocabulary("""status resolved label y target actual observed obs observation won win
    hit success verdict realized realised rlz event answer covered""")
JUDGED = vocabulary("correct right richtig hit")
# Beside an outcome word, these make the column something else: "Resolution date", "Result notes".
ABOUT = vocabulary("""date time at by on criteria criterion source url link note notes comment
    comments reason reasoning rationale why explanation details id datum fecha""")
IDENTIFIER = vocabulary("id idx index uuid key # nr no num number row rank unnamed qid")
ITEM = vocabulary("doc example sample item instance problem prompt task test case")
DERIVED = vocabulary("brier error loss resolution residual")
NOT_A_FORECAST = DERIVED | vocabulary("""points count n weight year season week month day
    date time age sprint run fold seed epoch version round stake amount price cost return returns
    gain profit pnl allocation""")
FLAG = vocabulary("""private public shared hidden active withdrawn archived deleted disagree flag
    flagged starred reviewed verified done closed open""")
CLAIM = vocabulary("""claim claims statement hypothesis proposition aussage behauptung affirmation
    afirmacion affermazione stelling""")
QUESTION = vocabulary("question questions frage pregunta domanda pergunta vraag")
OPTION = vocabulary("option options choice choices alternative candidate nominee runner horse")
MAYBE_CLAIM = PREDICTION | vocabulary("""title description event text item what task prompt market
    thesis ereignis evenement evento enonce""")
FORECASTER = vocabulary("""forecaster forecasters predictor player who analyst owner participant
    person pundit prognostiker spieler""")
MAYBE_FORECASTER = vocabulary("name user username author member model expert by")
DOMAIN = vocabulary("""domain category topic tag tags area sector theme subject kategorie bereich
    thema categorie domaine categoria tema""")
DATE = vocabulary("date time timestamp datetime ts day when year datum fecha data дата")
MADE = vocabulary("made created creation logged issued predicted asked forecast forecastdate start")
DUE = vocabulary("""due deadline resolve resolves expires expiry expiration horizon target until
    close closes end frist fallig faellig echeance""")
CLOSING = vocabulary("close closes closing")
RESOLVED = vocabulary("resolved resolution closed settled judged decided outcome result")
# Where a table has several of these, the earliest in this list is the one to beat.
REFERENCE = ("reference", "market", "benchmark", "baseline", "climatology")
NEGATION = vocabulary("no not against false wrong incorrect")
# These may turn a header round, or may name the very thing that is forecast.
FAILURE = vocabulary("fail fails failing failure lose loses losing miss misses")
LOW = vocabulary("low lower lo min minimum lb")
HIGH = vocabulary("high higher upper hi max maximum ub")
RANGE = vocabulary("range interval ci bounds")
# Words that may pad a header without changing what it names: "Forecaster name", "Made on".
PADDING = vocabulary("name id the your my main primary is")
_OTHER_ROLES = vocabulary("id count gate score sprint threshold estimate").union(
    CLAIM,
    QUESTION,
    MAYBE_CLAIM,
    MAYBE_OUTCOME,
    FORECASTER,
    DOMAIN,
    DATE,
    DUE,
    MADE,
    LOW,
    HIGH,
    RANGE,
)

# Naming the probability or the outcome counts double in judging whether a row is the header.
KEY_ROLE, OTHER_ROLE = 2, 1
_MOST_WORDS = 6


def names_probability(words: frozenset[str]) -> bool:
    if words & (ABOUT | NOT_A_FORECAST) - {"at", "by", "on", "day", "week"} or "interval" in words:
        return False
    if words in ({"p", "l"}, {"top", "p"}):  # These are profit and loss, and a sampler's setting.
        return False
    return bool(words & PROBABILITY) or (bool(words) and words <= PERCENT) or words == {"prior"}


def names_outcome(words: frozenset[str]) -> bool:
    return bool(words & OUTCOME) and not words & (
        ABOUT | PROBABILITY | {"predicted", "expected", "count"}
    )


def may_name_outcome(words: frozenset[str]) -> bool:
    return bool(words & MAYBE_OUTCOME) and not words & (ABOUT | PROBABILITY | PREDICTION)


def names_an_id(words: frozenset[str]) -> bool:
    return words - ITEM == {"id"}


def is_only(words: frozenset[str], names: frozenset[str]) -> bool:
    """Whether the header is one of these names and nothing more."""
    return bool(words & names) and words <= names | PADDING


def role_weight(header: str) -> int:
    """How much a cell looks like a ledger's header: `KEY_ROLE`, `OTHER_ROLE`, or 0 for neither."""
    words = header_words(header)
    if len(words) > _MOST_WORDS:
        return 0
    if names_probability(words) or names_outcome(words):
        return KEY_ROLE
    return OTHER_ROLE if is_only(words, _OTHER_ROLES) else 0
