"""The names of formats, and the encodings and separators that a user can choose from."""

PASTED_FORMAT = "Pasted cells"
SPACES = " "

SEPARATORS = (("Tab", "\t"), ("Semicolon", ";"), ("Vertical bar", "|"), ("Comma", ","), ("Spaces", SPACES))

ENCODINGS = (
    ("Unicode (UTF-8)", "utf-8"),
    ("Unicode (UTF-8, marked)", "utf-8-sig"),
    ("Unicode (UTF-16)", "utf-16"),
    ("Western European (Windows)", "cp1252"),
    ("Western European (Mac)", "mac-roman"),
    ("Central European (Windows)", "cp1250"),
    ("Central European (ISO)", "iso8859-2"),
    ("Cyrillic (Windows)", "cp1251"),
    ("Greek (Windows)", "cp1253"),
    ("Turkish (Windows)", "cp1254"),
    ("Hebrew (Windows)", "cp1255"),
    ("Arabic (Windows)", "cp1256"),
    ("Baltic (Windows)", "cp1257"),
    ("Chinese, simplified", "gb18030"),
    ("Chinese, traditional", "cp950"),
    ("Japanese", "cp932"),
    ("Korean", "cp949"),
)
