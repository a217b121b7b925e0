"""Models as a competent analyst writes them: with_scikit_learn.py READER FILE MODEL....

Prints each model's mean accuracy over ten folds as JSON.
"""

import json
import sys

import numpy as np
import pandas as pd
from sklearn.calibration import CalibratedClassifierCV
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.ensemble import (
    AdaBoostClassifier,
    BaggingClassifier,
    HistGradientBoostingClassifier,
    RandomForestClassifier,
    StackingClassifier,
    VotingClassifier,
)
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

FOLDS = StratifiedKFold(10, shuffle=True, random_state=1)
INNER = StratifiedKFold(5, shuffle=True, random_state=1)


def scaled(model):
    return make_pipeline(StandardScaler(), model)


# One fixed strength of pruning, which is less work than Fourfold's inner cross-validation.
TREE = DecisionTreeClassifier(ccp_alpha=0.005, random_state=1)
FOREST = RandomForestClassifier(500, random_state=1)
MEMBERS = [
    ("lda", LinearDiscriminantAnalysis()),
    ("tree", TREE),
    ("svm", scaled(CalibratedClassifierCV(SVC(), ensemble=False))),
]
MODELS = {
    **dict(MEMBERS),
    "logistic": scaled(LogisticRegression(C=np.inf)),
    "logistic-penalised": scaled(
        GridSearchCV(LogisticRegression(), {"C": np.geomspace(1e-4, 50, 16)}, cv=INNER)
    ),
    "knn": GridSearchCV(
        scaled(KNeighborsClassifier()), {"kneighborsclassifier__n_neighbors": range(1, 16)}, cv=INNER
    ),
    "qda": QuadraticDiscriminantAnalysis(),
    "naive-bayes": GaussianNB(),
    "neural-net": scaled(MLPClassifier((16,), solver="lbfgs", alpha=5, max_iter=200, random_state=1)),
    "bagging": BaggingClassifier(n_estimators=100, random_state=1),
    "forest": FOREST,
    "adaboost": AdaBoostClassifier(n_estimators=100, random_state=1),
    "boosting": HistGradientBoostingClassifier(max_depth=3, early_stopping=False),
    "vote": VotingClassifier(MEMBERS, voting="soft"),
    "stack-logistic": StackingClassifier(MEMBERS, LogisticRegression()),
    "stack-forest": StackingClassifier(MEMBERS, FOREST),
}
READERS = {
    "wisconsin": lambda path: pd.read_csv(path, header=None, na_values="?").dropna().iloc[:, 1:],
    "wine": lambda path: pd.read_csv(path, sep=";"),
    "plain": pd.read_csv,
}

if __name__ == "__main__":
    reader, path, *names = sys.argv[1:]
    table = READERS[reader](path)
    x, y = table.iloc[:, :-1].to_numpy(), table.iloc[:, -1].to_numpy()
    print(
        json.dumps({name: cross_val_score(MODELS[name], x, y, cv=FOLDS, n_jobs=-1).mean() for name in names})
    )
