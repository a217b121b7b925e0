"""One classification tree, pruned to the size that inner cross-validation favours."""

from dataclasses import replace

import numpy as np

from engine.arrays import Floats, Ints
from engine.descriptions import Description, Form, Reason, Rule, TreeNode, TuningCurve
from engine.models.axes import columns_of
from engine.models.base import Fitted, Group, Learner, Size, Training
from engine.models.encoding import Encoding
from engine.models.settings import Number, Settings
from engine.models.trees.growing import CRITERION, LEAF, Grower, growing_seconds
from engine.models.trees.pruning import Pruning
from engine.models.trees.questions import Question, conditions, question_between
from engine.models.tuning import first_lowest, plain, pooled
from engine.wording import counted

Answers = tuple[tuple[Question, bool], ...]


class _PrunedTree(Fitted):
    def __init__(self, training: Training, settings: Settings) -> None:
        self.training, self._criterion = training, dict(CRITERION.options)[str(settings["criterion"])]
        self._pruning = pruning = _grow(training, settings)
        self._shares = training.at_real_prevalence(pruning.shares)
        self._levels = pruning.levels()
        self._held_out = _held_out_scores(training, settings, self._levels)
        self._chosen = -1 if self._held_out is None else _best_subtree(*self._held_out)
        self._questions = self._questions_above(self._levels[self._chosen])

    def _questions_above(self, level: float) -> dict[int, Question]:
        """Each branch's question, parents first, from the two training values that its split lies between."""
        matrix, pruning, columns = self.training.matrix, self._pruning, _askable(self.training.encoding)
        measured = pruning.ruler.measure(columns_of(matrix, columns))
        features, thresholds = pruning.tree.feature, pruning.tree.threshold
        questions, pending = {}, [(0, np.arange(len(matrix)))]
        while pending:
            node, rows = pending.pop()
            if pruning.limits[node] > level:
                column, left = (
                    int(columns[features[node]]),
                    measured[rows, features[node]] <= thresholds[node],
                )
                values = matrix[rows, column]
                questions[node] = question_between(
                    self.training.encoding, column, float(values[left].max()), float(values[~left].min())
                )
                pending += [(self._child(node, True), rows[left]), (self._child(node, False), rows[~left])]
        return questions

    def probabilities(self, matrix: Floats) -> Floats:
        leaves, pending = np.empty(len(matrix), int), [(0, np.arange(len(matrix)))]
        while pending:
            node, rows = pending.pop()
            question = self._questions.get(node)
            if question is None:
                leaves[rows] = node
            elif len(rows):
                left = matrix[rows, question.column] <= question.cut
                pending += [(self._child(node, True), rows[left]), (self._child(node, False), rows[~left])]
        return self._shares[leaves]

    def reason(self, case: Floats) -> Reason:
        node, path = 0, list[str]()
        while question := self._questions.get(node):
            left = bool(case[question.column] <= question.cut)
            path += conditions([(question, left)])
            node = self._child(node, left)
        return Reason(path=tuple(path))

    def describe(self) -> Description:
        training, pruning, real = self.training, self._pruning, self.training.real_count
        counts = pruning.counts(
            columns_of(training.matrix[:real], _askable(training.encoding)), training.truth[:real]
        )
        nodes, rules = self._nodes_and_rules(counts)
        method = (
            f"a classification tree of {counted(len(rules), 'leaf', 'leaves')}, split by {self._criterion}"
        )
        curve = None
        if self._held_out is not None:
            method += " and pruned by inner cross-validation"
            sizes, seen = (
                pruning.leaves(self._levels),
                pruning.brier_scores(counts, self._shares, self._levels),
            )
            held_out, errors = map(plain, self._held_out)
            curve = TuningCurve(
                "Leaves",
                "Squared error (Brier score)",
                plain(sizes),
                plain(seen),
                held_out,
                errors,
                len(rules),
                log_axis=bool(sizes[-1] > 50),
            )
        return Description(method, training.encoding.predictors, tree=nodes, rules=rules, tuning=curve)

    def _nodes_and_rules(self, counts: Ints) -> tuple[tuple[TreeNode, ...], tuple[Rule, ...]]:
        answers: dict[int, Answers] = {0: ()}
        for node, question in self._questions.items():
            for left in (True, False):
                answers[self._child(node, left)] = (*answers[node], (question, left))
        place = {node: at for at, node in enumerate(sorted(answers))}
        nodes, rules = [], []
        for node, at in place.items():
            shares = self._shares[node]
            predicted = self.training.classes[int(shares[1] >= 0.5) if len(shares) == 2 else shares.argmax()]
            made = TreeNode(len(answers[node]), tuple(counts[node].tolist()), plain(shares), predicted)
            if asked := self._questions.get(node):
                # "Is it this level?" reads better than "Is it not?".
                yes = asked.level is None
                first, second = place[self._child(node, yes)], place[self._child(node, not yes)]
                made = replace(made, question=conditions([(asked, yes)])[0], yes=first, no=second)
            else:
                rules.append(Rule(conditions(answers[node]), at))
            nodes.append(made)
        return tuple(nodes), tuple(rules)

    def _child(self, node: int, left: bool) -> int:
        return int((self._pruning.left if left else self._pruning.right)[node])


def _askable(encoding: Encoding) -> Ints:
    """Every column but a spline's curves, which order the rows as its linear term does."""
    splines = [at for at, coding in encoding.special.items() if coding.form is Form.SPLINE]
    columns = np.arange(encoding.starts[-1])
    return np.flatnonzero(~np.isin(encoding.owners, splines) | (columns == encoding.starts[encoding.owners]))


def _grow(training: Training, settings: Settings) -> Pruning:
    grower = Grower(
        columns_of(training.matrix, _askable(training.encoding)),
        training.truth,
        len(training.classes),
        training.seed,
        str(settings["criterion"]),
        # A table too small for the smallest leaf should still get its one question.
        min(int(settings["leaf"]), max(1, len(training.truth) // 4)),
        int(settings["depth"]),
    )
    return Pruning(grower.grow(training.weights), grower.ruler)


def _held_out_scores(training: Training, settings: Settings, levels: Floats) -> tuple[Floats, Floats] | None:
    means, sizes = [], []
    for split in training.inner_splits():
        pruning = _grow(split.training, settings)
        counts = pruning.counts(columns_of(split.matrix, _askable(split.training.encoding)), split.truth)
        means.append(pruning.brier_scores(counts, split.training.at_real_prevalence(pruning.shares), levels))
        sizes.append(len(split.truth))
    return pooled(means, sizes) if sizes else None


def _best_subtree(losses: Floats, errors: Floats) -> int:
    """The root alone tells no rows apart and often wins by luck, so it must win by a standard error."""
    if len(losses) == 1:
        return 0
    best = 1 + first_lowest(losses[1:])
    return 0 if losses[0] < losses[best] - errors[best] else best


def _seconds(size: Size, settings: Settings) -> float:
    return 0.005 + 5 * growing_seconds(size.rows, size.columns, int(settings["depth"]))


TREE = Learner(
    "tree",
    "Decision tree",
    Group.TREES,
    "A few yes-or-no questions that can be followed by hand. Easy to explain, less accurate.",
    (
        CRITERION,
        Number("depth", "Most questions", "The longest run of questions allowed.", 30, 1, 100, whole=True),
        replace(LEAF, default=5),
    ),
    _seconds,
    _PrunedTree,
)
