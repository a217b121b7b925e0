"""The benchmark's studies as a competent analyst writes them: with_scikit_learn.py STUDY FILE.

Prints each model's mean accuracy over ten folds as JSON.
"""

import json
import sys

import pandas as pd
from sklearn.calibration import CalibratedClassifierCV
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import BaggingClassifier, RandomForestClassifier, StackingClassifier, VotingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

FOLDS = StratifiedKFold(10, shuffle=True, random_state=1)


def wisconsin(path):
    table = pd.read_csv(path, header=None, na_values="?").dropna()
    members = [
        ("lda", LinearDiscriminantAnalysis()),
        # One fixed strength of pruning, which is less work than Fourfold's inner cross-validation.
        ("tree", DecisionTreeClassifier(ccp_alpha=0.005, random_state=1)),
        ("svm", make_pipeline(StandardScaler(), CalibratedClassifierCV(SVC(), ensemble=False))),
    ]
    forest = RandomForestClassifier(500, random_state=1)
    models = {
        **dict(members),
        "bagging": BaggingClassifier(n_estimators=100, random_state=1),
        "forest": forest,
        "vote": VotingClassifier(members, voting="soft"),
        "stack-logistic": StackingClassifier(members, LogisticRegression()),
        "stack-forest": StackingClassifier(members, forest),
    }
    return models, table.iloc[:, 1:-1].to_numpy(), table.iloc[:, -1].to_numpy()


def wine(path):
    table = pd.read_csv(path, sep=";")
    steps = make_pipeline(StandardScaler(), KNeighborsClassifier())
    inner = StratifiedKFold(5, shuffle=True, random_state=1)
    search = GridSearchCV(steps, {"kneighborsclassifier__n_neighbors": range(1, 16)}, cv=inner)
    return {"knn": search}, table.iloc[:, :-1].to_numpy(), table["quality"].to_numpy()


if __name__ == "__main__":
    models, x, y = {"wisconsin": wisconsin, "wine": wine}[sys.argv[1]](sys.argv[2])
    scores = {
        name: cross_val_score(model, x, y, cv=FOLDS, n_jobs=-1).mean() for name, model in models.items()
    }
    print(json.dumps(scores))
