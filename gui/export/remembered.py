"""The export options that carry over to the next time. Titles and labels belong to one figure and do not."""

from PySide6.QtCore import QSettings

from engine.export.image_options import ImageFormat, ImageOptions


def recall(name: str, default: object) -> str:
    return str(QSettings().value(f"export/{name}", default))


def remember(name: str, value: object) -> None:
    QSettings().setValue(f"export/{name}", str(value))


def recall_image_options(purpose: str) -> ImageOptions:
    default = ImageOptions()
    return ImageOptions(
        ImageFormat(recall(f"{purpose}/format", default.format)),
        float(recall(f"{purpose}/width", default.width_mm)),
        float(recall(f"{purpose}/height", 0)) or None,
        int(recall(f"{purpose}/dpi", default.dpi)),
        float(recall(f"{purpose}/font_size", default.font_size)),
        recall(f"{purpose}/greyscale", default.greyscale) == "True",
    )


def remember_image_options(purpose: str, options: ImageOptions) -> None:
    for name, value in {
        "format": options.format,
        "width": options.width_mm,
        "height": options.height_mm or 0,
        "dpi": options.dpi,
        "font_size": options.font_size,
        "greyscale": options.greyscale,
    }.items():
        remember(f"{purpose}/{name}", value)
