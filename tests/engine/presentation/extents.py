"""Finds what is clipped or overlaps in a drawn figure."""

from itertools import combinations

from matplotlib.backends.backend_agg import FigureCanvasAgg

from engine.presentation.drawing.figure import draw_plot, new_figure, styled

# In pixels. A text's box holds some air, so boxes may touch this much while the letters do not.
SLACK = 1.5


def drawn(plot, width, look, height=None, title="", dpi=100):
    figure = new_figure(width, height or plot.height_for(width, look), look, dpi)
    canvas = FigureCanvasAgg(figure)
    handles = draw_plot(figure, plot, look, title)
    canvas.draw()
    return figure, handles


def legends(figure):
    return [*figure.legends, *(axes.get_legend() for axes in figure.axes if axes.get_legend())]


def shown_texts(figure):
    texts = [*figure.texts, *(text for legend in legends(figure) for text in legend.get_texts())]
    for axes in figure.axes:
        texts += [*axes.texts, axes.xaxis.label, axes.yaxis.label]
        for axis in (axes.xaxis, axes.yaxis):
            low, high = sorted(axis.get_view_interval())
            for tick in axis.get_major_ticks(len(axis.get_majorticklocs())):
                if low <= tick.get_loc() <= high:
                    texts += [tick.label1, tick.label2]
    return [text for text in texts if text.get_visible() and text.get_text()]


def faults(figure):
    with styled(figure.look):
        boxes = [(text.get_text(), text.get_window_extent()) for text in shown_texts(figure)]
        keys = [legend.get_window_extent() for legend in legends(figure)]
    page = figure.bbox.padded(SLACK)
    found = [
        f"clipped: {name!r}"
        for name, box in boxes
        if not (page.contains(box.x0, box.y0) and page.contains(box.x1, box.y1))
    ]
    found += [
        f"overlap: {first!r} and {second!r}"
        for (first, one), (second, other) in combinations(boxes, 2)
        if min(one.x1, other.x1) - max(one.x0, other.x0) > SLACK
        and min(one.y1, other.y1) - max(one.y0, other.y0) > SLACK
    ]
    for axes in figure.axes:
        found += ["the legend covers the axes" for key in keys if key.overlaps(axes.bbox)]
        if axes.bbox.width < 0.2 * min(figure.bbox.size) or axes.bbox.height < 0.2 * min(figure.bbox.size):
            found.append("the axes are squeezed")
    return found
