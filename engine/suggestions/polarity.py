"""Whether the name of a class speaks of a condition or of its absence."""

from engine.suggestions.words import unaccented, vocabulary, words_of
from engine.table import class_key

DEAD = vocabulary(
    "dead death died die dies deceased expired fatal exitus tot verstorben gestorben décédé décès mort "
    "muerto muerte fallecido óbito morto deceduto decesso overleden zgon zmarł умер смерть 死亡"
)
ALIVE = vocabulary(
    "alive living live lives survived survivor survivors survival lebend lebt überlebt vivant vivo viva "
    "levend żyje przeżył жив выжил 存活 生存"
)
CONDITIONS = DEAD | vocabulary(
    "malignant malign maligne maligno bösartig złośliwy злокачественная cancer tumor tumour carcinoma "
    "krebs cancro câncer rak рак disease diseased ill sick krank malade enfermo doente malato ziek "
    "chory chora hasta болен больной event relapse relapsed recurrence recurrent rezidiv récidive "
    "recidiva nawrót рецидив infected affected failure failed spam fraud default 恶性 悪性 患病"
)
POSITIVE = CONDITIONS | vocabulary(
    "yes y true t positive pos + present presence detected reactive abnormal "
    "pathological pathologic case cases caso fall poor bad unfavourable unfavorable "
    "uncontrolled worse worsened fail mutant mutated preterm ruptured "
    "resistant high severe patient patients ja oui si sim tak ano да так ναι evet kyllä "
    "igen wahr vrai verdadero prawda истина positiv positif positivo positiva positief "
    "pozitif dodatni pozytywny положительный schlecht mauvais malo 是 有 阳性 陽性 はい あり 양성"
)
NEGATIVE = ALIVE | vocabulary(
    "no n false f negative neg - − absent absence undetected nonreactive normal benign "
    "healthy well stable control controls good favourable favorable none censored "
    "ctrl ctl hc remission wildtype intact asymptomatic afebrile yok tidak không لا לא "
    "unaffected low ham nein non não nie ne nee nej nei ei nem нет ні όχι hayır falsch "
    "faux falso fałsz ложь negativ négatif negativo negativa negatief ujemny negatywny "
    "отрицательный benigne benigno bénin gutartig łagodny доброкачественная gesund sain "
    "sano saudável gezond zdrowy zdrowa sağlıklı здоров здоровый норма kontrolle "
    "kontrola kontrol controllo controle témoin контроль gut bon bueno 否 无 阴性 陰性 良性 健康 "
    "正常 对照 いいえ なし 음성"
)
_DENIALS = vocabulary("not non nicht nie не")
_NEGATIONS = _DENIALS | vocabulary(
    "no without never free negative neg absent kein keine ohne sans pas sin sem senza geen bez brak без нет"
)
_NEGATING_PREFIXES = vocabulary("no not non un without never nicht kein keine nie не 非 无 未")
# A lone letter says something only beside its partner: F is also female, and M male.
_LETTER_PAIRS = ("yn", "tf", "tn", "pn", "jn", "sn", "on", "mb", "da")


def polarity(name: str) -> int:
    """1 for a class that names a condition, −1 for one that names its absence, and 0 for any other."""
    return _polarity(name, set())


def polarities(first: str, second: str) -> tuple[int, int]:
    """The polarity of two classes, each read in the light of the other."""
    one, other = ("".join(words_of(name)) for name in (first, second))
    for sign, plain, negated, name in ((1, one, other, first), (-1, other, one, second)):
        if plain and any(negated == prefix + plain for prefix in _NEGATING_PREFIXES):
            negation = second if sign > 0 else first
            sign *= polarity(name) or (-1 if words_of(negation)[0] in POSITIVE else 1)
            return sign, -sign
    if len(one) == len(other) == 1 and one != other and (one + other).isascii():
        sign = (one + other in _LETTER_PAIRS) - (other + one in _LETTER_PAIRS)
        return sign, -sign
    shared = set(words_of(first)) & set(words_of(second))
    signs = _polarity(first, shared), _polarity(second, shared)
    # Low is the better of low and high, but the worse of low and normal.
    low = ("low" in words_of(first)) - ("low" in words_of(second))
    return (low, -low) if low and signs == (-1, -1) else signs


def _polarity(name: str, shared: set[str]) -> int:
    key = unaccented(class_key(name))
    if key in POSITIVE or key in NEGATIVE:
        return 1 if key in POSITIVE else -1
    words = {word for word in words_of(name) if len(word) > 1} - shared
    if words & _NEGATIONS:
        # 'Not healthy' and 'non-survivor' name the condition.
        return 1 if (words - _NEGATIONS) & NEGATIVE and words & _DENIALS else -1
    if key.endswith(("+", "-", "−")) and words_of(name):
        return 1 if key.endswith("+") else -1
    return bool(words & POSITIVE) - bool(words & NEGATIVE)
