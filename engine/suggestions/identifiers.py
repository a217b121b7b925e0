"""Whether the name of a column says that it holds a patient or another identifier."""

from engine.suggestions.words import vocabulary, words_of

_PEOPLE = vocabulary(
    "patient patienten subject subj participant person individual donor client mouse volunteer "
    "respondent paciente paziente pacjent pacjenta proband sujet sujeto soggetto teilnehmer deelnemer "
    "пациент пациента mrn pid patid ptid patientid subjid usubjid subjectid nhs ssn pesel eid patnr "
    "randid subid patno ptno subjno patientno patientnr uhid nhc ipp pseudonym patientennummer "
    "患者 患者编号 病人编号 住院号 患者id"
)
# Alone, these are as likely to be a prothrombin time, a count of children or a species.
_PEOPLE_IF_NUMBERED = vocabulary("pt pat child animal hasta")
_NUMBERS = vocabulary(
    "id ids no nr num number nbr code identifier key # № nummer numer número código codice kod "
    "identifiant номер код 编号"
)
_NUMBERING = _NUMBERS | vocabulary(
    "unique study anon anonymous anonymised anonymized hash hashed name nom nombre nome de del do du n"
)
_IDENTIFIERS = vocabulary("id uid uuid guid identifier barcode accession seqn caseid recordid rowid studyid")
_COUNTERS = vocabulary("index row unnamed obs no nr lp # № номер 序号 编号")
_PERSONAL = vocabulary("name surname nachname vorname nom nombre apellido nome nazwisko фио фамилия 姓名")
_RECORDS = vocabulary(
    "case record sample specimen caseid recordid studyid chart medical fall fallnummer dossier"
)
_NUMBERED = _RECORDS | vocabulary("row serial hospital encounter admission phone s sl sr lfd")


def names_a_patient(name: str) -> bool:
    words = set(words_of(name))
    person = words & _PEOPLE or (words & _PEOPLE_IF_NUMBERED and words & _NUMBERS - {"number", "num"})
    only = words <= _PEOPLE | _PEOPLE_IF_NUMBERED | _NUMBERING
    return bool(person and only) or words in ({"medical", "record", "number"}, {"hospital", "number"})


def names_an_identifier(name: str) -> bool:
    words = words_of(name)
    if not words:
        return False
    if words[-1] in _IDENTIFIERS or words[0] == "id" or names_a_patient(name):
        return True
    if len(words) == 1:
        # With a digit, as in NO2, it is another word.
        numbered = any(map(str.isdigit, name)) and words[0] != "unnamed"
        return words[0] in _PERSONAL | _RECORDS | _COUNTERS and not numbered
    return words[-1] in _NUMBERS | {"name"} and set(words) <= _NUMBERED | _NUMBERING


def may_name_a_measurement(name: str) -> bool:
    """A word for a row's number that is also nitric oxide (NO), a lipoprotein (Lp) or a ratio (index)."""
    words = words_of(name)
    return len(words) == 1 and words[0] in ("no", "lp", "index", "obs")


def may_name_a_patient(name: str) -> bool:
    """An identifier that does not say of what, such as 'ID' or 'case no'."""
    words = set(words_of(name))
    return names_an_identifier(name) and words <= _NUMBERING | _RECORDS | _PERSONAL and words != {"no"}
