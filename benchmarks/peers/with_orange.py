"""The spam study as Orange's Test and Score runs it: with_orange.py FILE. Prints accuracies as JSON."""

import json
import sys

import Orange
from Orange import classification

table = Orange.data.Table(sys.argv[1])
predictors = [column for column in table.domain.attributes if column.name not in ("spam", "rgroup")]
table = table.transform(Orange.data.Domain(predictors, table.domain["spam"]))
learners = {
    "logistic": classification.LogisticRegressionLearner(),
    "knn": classification.KNNLearner(),
    "tree": classification.TreeLearner(),
    "svm": classification.SVMLearner(probability=True),
    "forest": classification.RandomForestLearner(n_estimators=500, n_jobs=-1, random_state=1),
    "boosting": classification.GBClassifier(),
}
results = Orange.evaluation.CrossValidation(k=10)(table, list(learners.values()))
if any(results.failed):
    sys.exit(f"Orange failed: {results.failed}")
print(json.dumps(dict(zip(learners, Orange.evaluation.CA(results).tolist(), strict=True))))
